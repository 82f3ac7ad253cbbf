FROM python:3.12-slim
WORKDIR /course
COPY course.toml pyproject.toml hatch_build.py requirements.txt README.md LICENSE ./
COPY data data
COPY helpers helpers
COPY notebooks notebooks
COPY regression_course regression_course
RUN pip install --no-cache-dir -r requirements.txt
ENV HOME=/tmp
ENTRYPOINT ["regression-course", "grade", "/submissions", "--out", "/grades/grades.csv", "--jobs", "2"]
