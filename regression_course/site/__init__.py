"""Build the course's website: static pages to read, and JupyterLite to do the sheets in.

Start reading at `site` in command.py. pages.py prepares the pages, and sphinx_site.py has Sphinx
build them. lite.py builds JupyterLite, with the Python that runtime.py assembles from the files
that downloads.py fetches. in_the_browser.py is the only module here that runs in a student's
browser.
"""
