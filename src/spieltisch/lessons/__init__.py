"""A game's first lesson: a prepared record in which the learner takes some of the steps."""

from spieltisch.lessons.lesson import LEARNER, Lesson, LessonProgress, has_lesson, lesson_of

__all__ = ["LEARNER", "Lesson", "LessonProgress", "has_lesson", "lesson_of"]
