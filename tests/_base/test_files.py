import sys

import numpy as np
import psutil
import pytest

from avantgarde._base.files import page_out


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives the pages back at once")
def test_a_table_that_is_paged_out_frees_its_memory_and_keeps_its_numbers(tmp_path):
    table = np.asarray(np.memmap(tmp_path / "table", np.int32, "w+", shape=(4000, 2500)))
    table[:] = 7
    before = psutil.Process().memory_info().rss
    page_out(table[:, :10], np.ones(3), 2.5)
    assert before - psutil.Process().memory_info().rss > 0.8 * table.nbytes
    assert (table == 7).all()
