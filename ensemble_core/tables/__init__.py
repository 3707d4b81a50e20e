"""Read a learner's own table: `read_table(data, filename).frame`."""

from ensemble_core.tables.reading import Reading, Table, read_table
from ensemble_core.tables.remarks import Remark, TableError

__all__ = ["Reading", "Remark", "Table", "TableError", "read_table"]
