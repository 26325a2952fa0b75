"""A whole race of two, from the first seat."""

from spieltisch.authoring.lesson import Script, Task
from spieltisch.core.errors import Phrase

SCRIPT = Script(
    goal=Phrase(
        "Bring your pawn from a1 to your exit, h8, before Bravo gets from h8 to a1. Nothing "
        "moves without a permit."
    ),
    tasks=(
        Task(
            "play right",
            Phrase(
                "You hold four permits, and draw a new one for each that you play. A turn has two "
                "actions, the very first only one."
            ),
            Phrase("Play Right, to step to b1."),
            replies={
                "play left": Phrase(
                    "That leads into the wall: you would pay the action and stay where you are."
                ),
                "play back": Phrase(
                    "That leads into the wall: you would pay the action and stay where you are."
                ),
            },
        ),
        Task(
            "play anticlockwise",
            Phrase(
                "You need to get to b2, but hold no Forward. So turn the hall! You stay in your chair, "
                "and left, right, back and forward are always seen from there. Bravo sits opposite, so "
                "Bravo's Left goes to your right."
            ),
            Phrase("Play Anticlockwise."),
            replies={
                "play left": Phrase(
                    "Now, Left would lead back to a1. After the turn it leads somewhere better."
                ),
            },
        ),
        Task(
            "play left",
            Phrase(
                "The hall has turned, with everything in it. The squares keep their names, but each "
                "permit now leads another way."
            ),
            Phrase("Which permit takes you to b2 now? Play it."),
            puzzle=True,
            replies={
                "*": Phrase("Since the turn, b2 lies to your left. Play Left."),
            },
        ),
        Task(
            "allow",
            Phrase(
                "Bravo plays Pull, to slide your pawn towards Bravo's chair. A veto of the right kind "
                "can stop any permit, and you hold the Push Veto. But look first: this slide ends on "
                "h2, much nearer your exit."
            ),
            Phrase("Allow Bravo's mistake."),
            replies={
                "veto": Phrase("You could, but this Pull carries you six squares towards your exit."),
            },
        ),
        Task(
            "play dark",
            Phrase(
                "Blocks never move, but barriers do. Both of one colour slide towards your chair as far "
                "as they can, and shove pawns along. A dark one is in your way, on h4 and h5."
            ),
            Phrase("Play Dark Barriers."),
        ),
        Task(
            "redraw",
            Phrase(
                "You must spend every action, even when no permit helps. For one action you can hand in "
                "all four and draw new ones, and nobody can veto that."
            ),
            Phrase("Redraw."),
            replies={
                "play back": Phrase("Back leads to g2, away from your exit."),
            },
        ),
        Task(
            "veto",
            Phrase(
                "Your new Left points straight at your exit, but Bravo wants to turn the hall. A veto "
                "costs no action, and Bravo's stays spent. Each kind of permit has its own veto: moves, "
                "turns, pushes and manipulations."
            ),
            Phrase("Veto it."),
            replies={
                "allow": Phrase("Then your Left would no longer lead to your exit. Use your Turn Veto."),
            },
        ),
        Task(
            "play run-up",
            Phrase(
                "A block stands on h3. A Run-up makes your next move in this turn one square longer, "
                "and it jumps over anything."
            ),
            Phrase("Play Run-up."),
            replies={
                "play left": Phrase("Without a run-up you would only bump into the block."),
            },
        ),
        Task(
            "play left",
            Phrase("Your next move goes two squares. An unused run-up is lost when your turn ends."),
            Phrase("Jump to h4."),
            puzzle=True,
            replies={
                "*": Phrase("h4 lies two squares to your left. Play Left."),
            },
        ),
        Task(
            "play forward",
            Phrase(
                "Your exit now lies straight ahead. Forward is slow: like Pull and Half Turn, it costs "
                "two actions."
            ),
            Phrase("Play Forward."),
            recap=Phrase("With no Turn Veto you were not asked, and Bravo turned the hall."),
            replies={
                "play right": Phrase("The hall has turned: Right now leads into the wall."),
            },
        ),
        Task(
            "play extra",
            Phrase(
                "Bravo has turned the hall again. You need a step, a run-up and a jump: three actions. "
                "Extra Action costs one and gives you two."
            ),
            Phrase("Play Extra Action."),
            replies={
                "play right": Phrase(
                    "The right direction! Get the third action first, so that you know you can finish."
                ),
            },
        ),
        Task(
            "play right",
            Phrase("Three actions, and three squares to go. A block stands on h7."),
            Phrase("Step to h6."),
            puzzle=True,
            replies={
                "play run-up": Phrase(
                    "From here the jump would end on the block, and fail. First play Right."
                ),
                "*": Phrase("Your exit now lies to your right. Play Right."),
            },
        ),
        Task(
            "play run-up",
            Phrase("Only the block is between you and your exit."),
            Phrase("Get ready to jump."),
            puzzle=True,
            replies={
                "*": Phrase("To get over the block, play Run-up first."),
            },
        ),
        Task(
            "play right",
            Phrase("One action left, and that is all you need."),
            Phrase("Jump to your exit."),
            puzzle=True,
            replies={
                "*": Phrase("Your exit is two squares to your right. Play Right."),
            },
        ),
        Task(
            "veto",
            Phrase(
                "Bravo vetoes your move! But a veto is a manipulation, and you hold the Manipulation "
                "Veto. It also stops Extra Action and Swap."
            ),
            Phrase("Veto the veto."),
            replies={
                "allow": Phrase("Then you would stay on h6, one jump from winning."),
            },
        ),
    ),
    end=Phrase(
        "You are out of the hall: you win! One kind of permit is still to meet: Swap shows you "
        "another hand and trades one permit. Before you play any permit, the table tells you "
        "what it would do."
    ),
    tips=(
        Phrase("If no permit helps, redraw: one action brings four new ones."),
        Phrase(
            "A move that points the wrong way may be right once you have turned the hall. Plan both actions"
            " together."
        ),
        Phrase(
            "When your rival nears the exit, hold on to a veto against moves. It can stop the winning step."
        ),
    ),
    minutes=3,
)
