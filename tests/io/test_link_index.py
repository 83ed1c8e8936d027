"""The index of links between sentences misses none, however they are written and however far it has got."""

from itertools import islice

import pytest

from treeview.io import load
from treeview.io.pml.treex_writing import FOOTER, HEADER

BUNDLE = """<LM id="s{0}"><zones><zone language="cs"><trees><t_tree id="root{0}"><ord>0</ord><children>
<LM id="node{0}"><ord>1</ord>{1}</LM></children></t_tree></trees></zone></zones></LM>"""
LINKS = [
    "<coref_gram.rf>node0</coref_gram.rf>",
    "<coref_text.rf>\n <LM>root2</LM> <!-- and -->\n <LM> node0 </LM>\n</coref_text.rf>",
    "<compl.rf><![CDATA[node0]]></compl.rf>",
    "<alignment><counterpart.rf>node0</counterpart.rf><type>int</type></alignment>",
    "<wild_dump>$VAR1 = {'own.rf' =&gt; ['node0']};</wild_dump>",
]


@pytest.fixture
def document(tmp_path):
    bundles = (BUNDLE.format(*each) for each in enumerate(["", *LINKS, "<compl.rf>node1</compl.rf>"]))
    (path := tmp_path / "links.treex").write_bytes(HEADER + "\n".join(bundles).encode() + FOOTER)
    return load(path)


@pytest.mark.parametrize("steps", [0, 3, 100])
def test_every_link_is_found(document, steps):
    list(islice(document.index_links(), steps))
    assert {bundle.index for bundle in document.mentioning(["node0"])} - {0} == {1, 2, 3, 4, 5}


def test_links_within_a_sentence_are_left_out(document):
    list(document.index_links())
    assert document.mentioning(["root2"]) == []
