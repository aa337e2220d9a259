"""The links in the page header. Each area adds its own, and a user sees those that their role may follow."""

from dataclasses import dataclass

from flask import Flask, current_app

from tutor.web.rules import Caller, caller


@dataclass(frozen=True)
class NavigationLink:
    order: int
    label: str
    endpoint: str
    roles: tuple[Caller, ...]


def add_link(app: Flask, order: int, label: str, endpoint: str, roles: tuple[Caller, ...]) -> None:
    app.extensions["navigation"].append(NavigationLink(order, label, endpoint, roles))


def navigation_links() -> list[NavigationLink]:
    links: list[NavigationLink] = current_app.extensions["navigation"]
    return sorted((link for link in links if caller() in link.roles), key=lambda link: link.order)


def register(app: Flask) -> None:
    app.extensions["navigation"] = []
    app.add_template_global(navigation_links)
