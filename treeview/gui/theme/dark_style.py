"""Fusion derives outlines from the window's colour and has black icons, so on a dark palette both vanish."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QPlainTextEdit,
    QProxyStyle,
    QStyle,
    QStyleOption,
    QStyleOptionComplex,
    QWidget,
)

BOXES = (QStyle.PrimitiveElement.PE_IndicatorCheckBox, QStyle.PrimitiveElement.PE_IndicatorItemViewItemCheck)
RADIO = QStyle.PrimitiveElement.PE_IndicatorRadioButton
FIELD, FRAME = QStyle.PrimitiveElement.PE_FrameLineEdit, QStyle.PrimitiveElement.PE_Frame
MENU = QStyle.PrimitiveElement.PE_PanelMenu
BLACK_ICONS = (
    QStyle.StandardPixmap.SP_TitleBarCloseButton,
    QStyle.StandardPixmap.SP_TitleBarNormalButton,
    QStyle.StandardPixmap.SP_ArrowBack,
    QStyle.StandardPixmap.SP_ArrowForward,
    QStyle.StandardPixmap.SP_FileDialogToParent,
)
ICON_SIZE = 32
FIELD_OUTLINE = 0.6  # its opacity


def _outline(painter: QPainter, option: QStyleOption, opacity: float, radius: float) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(opacity)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(option.palette.color(QPalette.ColorRole.PlaceholderText))
    painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    painter.restore()


class DarkStyle(QProxyStyle):
    def __init__(self) -> None:
        super().__init__("Fusion")

    def drawPrimitive(
        self, element: QStyle.PrimitiveElement, option: QStyleOption, painter: QPainter, widget: QWidget | None = None
    ) -> None:
        super().drawPrimitive(element, option, painter, widget)
        is_field = element == FIELD or (element == FRAME and isinstance(widget, QPlainTextEdit))
        if element == MENU or (is_field and not option.state & QStyle.StateFlag.State_HasFocus):
            _outline(painter, option, FIELD_OUTLINE, 2)
        elif element in BOXES or element == RADIO:
            _outline(painter, option, 1, option.rect.width() / 2 if element == RADIO else 0)

    def drawComplexControl(
        self,
        control: QStyle.ComplexControl,
        option: QStyleOptionComplex,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        super().drawComplexControl(control, option, painter, widget)
        if control == QStyle.ComplexControl.CC_SpinBox and not option.state & QStyle.StateFlag.State_HasFocus:
            _outline(painter, option, FIELD_OUTLINE, 2)

    def standardIcon(
        self, kind: QStyle.StandardPixmap, option: QStyleOption | None = None, widget: QWidget | None = None
    ) -> QIcon:
        icon = super().standardIcon(kind, option, widget)
        if kind not in BLACK_ICONS:
            return icon
        picture = icon.pixmap(ICON_SIZE)
        with QPainter(picture) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(picture.rect(), QApplication.palette().windowText())
        return QIcon(picture)
