"""The first lesson of each game."""

from fastapi import APIRouter

router = APIRouter()
