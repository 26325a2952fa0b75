"""What Detonator's board is drawn from."""

from spieltisch.authoring.board import Scene
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.text.presenter import DetonatorPresenter

DetonatorScene = Scene[DetonatorPresenter, DetonatorKnowledge]
