"""Every speed benchmark in one run: python -m benchmarks"""

from benchmarks import builds, first_start, grading, lab_reports, lessons, numerics, sliders, tables

numerics.main()
sliders.main()
lessons.main()
builds.main()
first_start.main()
tables.main()
grading.main()
lab_reports.main()
