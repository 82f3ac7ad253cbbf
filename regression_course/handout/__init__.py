"""The students' copy, from `handout` or from `start`."""
