"""Your own data: read a table from a file, turn it into features, and save predictions.

Start with `read_table` in read.py, and then `prepare` in prepare.py. Each calls its steps in the
order below. A step changes nothing that it is given: it returns its result, together with any
notes for the student, or raises a TableError (problems.py) that says what to correct.

1. read.py: from a file to a DataFrame
   text_files.py, workbooks.py  split the file into rows of cells
   layout.py                    finds the header, and skips titles and totals
   cells.py, numbers.py         turn cells such as "1.234,5 kg" into numbers
   file_info.py                 keeps units, notes and line numbers in the table's .attrs
2. prepare.py: from a DataFrame to training and test features
   choices.py                   holds the student's settings
   roles.py                     guesses each column's role: number, category, date, ...
   assign.py                    applies the student's choices, and reads each column in its role
   dates.py, formulas.py        read dates, and compute derived features
   splits.py                    chooses the test rows
   design.py, encoders.py       build the features from what the training rows show
   suspicions.py                warns of target leakage, ids and repeated rows
   outliers.py                  names rows that are unlike the rest
   prepared.py                  is the result, which also encodes new rows
3. versions.py compares versions of the model, and save.py saves predictions

columns.py finds and summarizes columns, and display.py shows numbers and tables. Throughout, a
"gap" is a missing value, a "label" is one value of a category, and a "line" is a line of the file.
"""
