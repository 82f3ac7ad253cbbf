"""Every speed benchmark in one run: python -m benchmarks"""

from benchmarks import builds, grading, lab_reports, lessons, numerics, sliders, tables

numerics.main()
sliders.main()
lessons.main()
builds.main()
tables.main()
grading.main()
lab_reports.main()
