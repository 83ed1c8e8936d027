import sys

import numpy as np
import pytest
from marisa_trie import Trie

from treeview.io import FileError
from treeview.translate.model_files import load_array, load_trie, save_trie


@pytest.fixture(autouse=True, params=[False] if sys.platform == "win32" else [False, True], ids="mapped={}".format)
def either_way(request, monkeypatch):
    monkeypatch.setattr("treeview.translate.model_files.IS_MAPPED", request.param)


def test_files_in_use_can_be_replaced_in_a_folder_with_diacritics(tmp_path):
    (folder := tmp_path / "Jiří").mkdir()
    save_trie(Trie(["pes"]), folder / "keys")
    np.save(folder / "values.npy", [1])
    trie, values = load_trie(Trie(), folder / "keys"), load_array(folder / "values.npy")
    save_trie(Trie(["kočka"]), folder / "keys")
    np.save(folder / "new.npy", [2])
    (folder / "new.npy").replace(folder / "values.npy")  # as training does
    assert (list(trie), list(values)) == (["pes"], [1])


@pytest.mark.parametrize("load", [load_array, lambda path: load_trie(Trie(), path)])
def test_a_damaged_file_is_named(tmp_path, load):
    (tmp_path / "model").write_bytes(b"nonsense" * 9)
    with pytest.raises(FileError, match=r"model: .* damaged"):
        load(tmp_path / "model")
