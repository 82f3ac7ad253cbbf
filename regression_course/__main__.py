from regression_course.cli import main

main()
