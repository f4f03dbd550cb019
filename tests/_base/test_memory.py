import sys

import numpy as np
import psutil
import pytest

from avantgarde._base.memory import empty_table, page_out, recycling


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives the pages back at once")
def test_a_table_that_is_paged_out_frees_its_memory_and_keeps_its_numbers(tmp_path):
    table = np.asarray(np.memmap(tmp_path / "table", np.int32, "w+", shape=(4000, 2500)))
    table[:] = 7
    before = psutil.Process().memory_info().rss
    page_out(table[:, :10], np.ones(3), 2.5)
    assert before - psutil.Process().memory_info().rss > 0.8 * table.nbytes
    assert (table == 7).all()


def test_memory_is_used_again_only_when_no_view_of_it_is_left():
    @recycling
    def last_row(number):
        table = empty_table((3000 - number, 1000), np.int32)
        table[:] = number
        return table.ctypes.data, table[-1]

    first, kept = last_row(1)
    second, third = last_row(2)[0], last_row(3)[0]
    assert first != second == third
    assert first % 64 == 0
    assert (kept == 1).all()
