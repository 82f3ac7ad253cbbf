"""Make the Chinese edition from the English notebooks and two gettext catalogues.

Start reading at `rebuild` in edition.py. mirror.py translates one notebook, which passages.py cuts
into passages. po_files.py reads and updates the catalogues, and faults.py checks each translation.
drift.py reports what has fallen behind the English, and command.py is the `translate` command.
"""
