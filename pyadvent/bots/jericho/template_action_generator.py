"""As `jericho.template_action_generator`."""

from pyadvent.bots.templates import TemplateActionGenerator

__all__ = ["TemplateActionGenerator"]
