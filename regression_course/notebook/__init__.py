"""Read, run and save notebooks, and look into their text. All of the commands share this.

Start reading at files.py, which reads and saves a notebook, and kernel.py, which runs one (with
quick_start.py and narrow_figures.py). watcher.py notes what a run reads, and stored_runs.py reuses
the run while that is the same. markdown.py, code.py and asides.py find the parts of a cell.
pictures.py puts a cell's pictures inside its text, and rendering.py turns that text into HTML.
prose.py checks the numbers in the text, and failures.py explains a cell that fails its test.
merge.py merges two versions of a notebook, for `pull`.
"""
