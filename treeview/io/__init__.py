"""Reading and writing Treex, PDT and other PML, CoNLL-U and plain text, without losing a byte."""

from treeview.io.atomic import atomic_output
from treeview.io.document import StoredDocument
from treeview.io.errors import Cancelled, ChangedOnDisk, FileError, Unpaired, WouldLose
from treeview.io.lines import read_lines
from treeview.io.opening import as_documents, load, new_document, start_loading
from treeview.io.pml.treex_writing import treex_bundle, treex_writer
from treeview.io.portable import Portable
from treeview.io.recovery import RecoveryLog
from treeview.io.restoring import Abandoned, abandoned
from treeview.io.saving import SaveJob

__all__ = [
    "Abandoned",
    "Cancelled",
    "ChangedOnDisk",
    "FileError",
    "Portable",
    "RecoveryLog",
    "SaveJob",
    "StoredDocument",
    "Unpaired",
    "WouldLose",
    "abandoned",
    "as_documents",
    "atomic_output",
    "load",
    "new_document",
    "read_lines",
    "start_loading",
    "treex_bundle",
    "treex_writer",
]
