"""Every command of the window. Importing the modules of this package registers them."""

import importlib
import pkgutil

LEADING = ("file", "edit", "go", "jump", "run", "debug", "view", "help")  # their commands come first in each menu

for _name in dict.fromkeys((*LEADING, *(module.name for module in pkgutil.iter_modules(__path__)))):
    importlib.import_module(f"{__name__}.{_name}")

MENUS = ("File", "Edit", "Go", "Run", "Tools", "View", "Help")
