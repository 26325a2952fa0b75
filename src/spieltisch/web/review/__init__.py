"""Going through a finished game."""

from fastapi import APIRouter

router = APIRouter()
