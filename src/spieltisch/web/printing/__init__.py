"""Rules, cards and braille labels to download."""

from fastapi import APIRouter

router = APIRouter()
