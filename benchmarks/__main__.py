"""Every speed benchmark in one run: python -m benchmarks"""

from benchmarks import grading, lessons, numerics, sliders, tables

numerics.main()
sliders.in_the_kernel()
sliders.in_the_browser()
lessons.main()
tables.main()
grading.main()
