"""Editing annotation. Each function is one step of the journal, and keeps references and the sentence's text true."""

from treeview.corpus.editing.attributes import set_attribute, toggle
from treeview.corpus.editing.cuts import suggest_cuts
from treeview.corpus.editing.enhanced import add_empty_node, set_edge
from treeview.corpus.editing.header import set_comments, set_text
from treeview.corpus.editing.links import (
    COMPLEMENT,
    GRAMMATICAL,
    TEXTUAL,
    add_coreference,
    align,
    link_word,
    remove_coreference,
    unalign,
    unlink_word,
)
from treeview.corpus.editing.multiword import dissolve_multiword_token, make_multiword_token
from treeview.corpus.editing.naming import find_node
from treeview.corpus.editing.refusal import EditError
from treeview.corpus.editing.sentences import join_sentences, split_sentence
from treeview.corpus.editing.structure import add_generated_node, add_node, delete, move, rehang, shift
from treeview.corpus.editing.words import join_tokens, split_token

__all__ = [
    "COMPLEMENT",
    "GRAMMATICAL",
    "TEXTUAL",
    "EditError",
    "add_coreference",
    "add_empty_node",
    "add_generated_node",
    "add_node",
    "align",
    "delete",
    "dissolve_multiword_token",
    "find_node",
    "join_sentences",
    "join_tokens",
    "link_word",
    "make_multiword_token",
    "move",
    "rehang",
    "remove_coreference",
    "set_attribute",
    "set_comments",
    "set_edge",
    "set_text",
    "shift",
    "split_sentence",
    "split_token",
    "suggest_cuts",
    "toggle",
    "unalign",
    "unlink_word",
]
