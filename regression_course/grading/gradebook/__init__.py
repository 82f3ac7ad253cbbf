"""Read a gradebook's export, and match each file that was handed in to a student.

Start at roster.py for the classes. `read_gradebook` in exports.py recognises the format, and reads
Canvas and Blackboard itself; moodle.py and plain_roster.py read the others. `match_files` in
owners.py then finds each file's student.
"""
