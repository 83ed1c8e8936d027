"""Every command of the window. Importing the modules of this package registers them."""

import importlib
import pkgutil

# In the order of their entries in the menus. Any other module follows.
LEADING = (
    "file figures closing edit edit_labels edit_nodes edit_links edit_tokens go jump run debug view help "
    "search check compare teaching depfix score combine analysis training"
).split()

for _name in dict.fromkeys((*LEADING, *(module.name for module in pkgutil.iter_modules(__path__)))):
    importlib.import_module(f"{__name__}.{_name}")
