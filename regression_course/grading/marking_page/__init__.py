"""Build the web page on which people mark the write-ups.

Start at page.py, which fills in the template marking.txt. In the browser, marking.js runs the page,
card.js draws one answer, and entries.js stores what is typed. The files that markers save from the
page are read by record/typed_marks.py.
"""
