"""The commands that a tap can make, so that a game needs no keyboard.

A menu holds only words that the program knows, and solves no puzzle: every thing gets the same
verbs, every word of the paper can be said, and no way is offered because it leads somewhere.
"""

from pyadvent.job.job import Job
from pyadvent.shell.lens_menus import Choice, Menu, Menus, Topic
from pyadvent.shell.vocabulary import has_words

__all__ = ["Choice", "Menu", "Topic", "menu"]


def menu(job: Job, topic: Topic, subject: str = "", english: bool = False) -> Menu:
    if job.waiting != "line" or not has_words(job):
        return Menu(subject.capitalize(), [])
    menus = _menus_of(job, english)
    match topic:
        case "word":
            return menus.word(subject.lower())
        case "thing":
            return menus.thing(subject)
        case "target":
            return menus.target(subject)
        case "take" | "drop":
            return menus.handling(topic)
        case "use":
            return menus.things()
        case "go":
            return menus.ways()
        case "more":
            return menus.commands()


def _menus_of(job: Job, english: bool) -> Menus:
    program = job.program
    if program.world and program.manifest.engine > 1:
        from pyadvent.shell.world_menus import WorldMenus

        return WorldMenus(job, program.world)
    return Menus(job, english or program.is_world)
