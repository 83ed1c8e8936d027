"""Rows, columns and splitters, with the tight spacing that a laptop's screen needs."""

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

Part: TypeAlias = QWidget | QLayout | str | None  # a text is a label, and None takes the spare room
L = TypeVar("L", bound=QBoxLayout)


def across(*parts: Part, wide: Part = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, wide, 5)


def down(*parts: Part, tall: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, tall, 3)


def split(shares: Mapping[QWidget, int], vertical: bool = False) -> QSplitter:
    splitter = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    for widget in shares:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for share in shares.values()])  # more than there is room for, so all shrink alike
    return splitter


def paged(tabs: QTabBar, pages: Mapping[str, QWidget]) -> QStackedWidget:
    """Unlike those of a QTabWidget, the tabs can share their row with anything."""
    stack = QStackedWidget()
    for title, page in pages.items():
        tabs.addTab(title)
        stack.addWidget(page)
    tabs.currentChanged.connect(stack.setCurrentIndex)
    return stack


def _filled(layout: L, parts: tuple[Part, ...], growing: Part, spacing: int) -> L:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part, part is growing)
        else:
            layout.addWidget(QLabel(part) if isinstance(part, str) else part, part is growing)
    return layout
