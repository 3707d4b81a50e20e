"""How large a learner's file may be."""

from ensemble_core.tables.remarks import TableError

MEGABYTE = 2**20
MOST_BYTES = 20 * MEGABYTE
MOST_UNPACKED_BYTES = 60 * MEGABYTE
MOST_ROWS = 200_000
MOST_COLUMNS = 1_000
MOST_CELLS = 4_000_000  # rows × columns
SPARE_ROWS = 100  # for titles, headers and footnotes


def check_size(n_rows: int, n_columns: int) -> None:
    if n_rows > MOST_ROWS:
        raise TableError("too_many_rows", most=MOST_ROWS)
    if n_columns > MOST_COLUMNS:
        raise TableError("too_many_columns", most=MOST_COLUMNS)
    check_cells(n_rows * n_columns)


def check_cells(n_cells: int) -> None:
    if n_cells > MOST_CELLS:
        raise TableError("too_many_cells", most=MOST_CELLS)
