from playwright.sync_api import expect

from e2e.debugger import Debugger
from e2e.player import NARROW
from pyadvent.bots import Env


def test_an_agents_episode_opens_in_the_inspector(new_page):
    env = Env("cave")
    for action in ("no", "in", "take lamp"):
        env.step(action)
    user = Debugger(new_page(**NARROW))
    user.page.goto(env.link(page="/"))
    expect(user.current).to_contain_text("ACCEPT")
    expect(user.page.locator(".typed")).to_have_text(["no", "in", "take lamp"], ignore_case=True)
    expect(user.page.locator("body")).not_to_contain_text("damaged")
