FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/shortorder && /opt/shortorder/bin/pip install --no-cache-dir \
    --constraint /source/requirements/constraints.txt /source

FROM python:3.12-slim
RUN useradd --system --uid 10001 shortorder && install -d -o shortorder /data
COPY --from=build /opt/shortorder /opt/shortorder
ENV PATH=/opt/shortorder/bin:$PATH SHORTORDER_HOST=0.0.0.0 SHORTORDER_PORT=8000
USER 10001
# The default database is a SQLite file in the working directory.
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s CMD ["python", "-c", \
    "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"SHORTORDER_PORT\"]}/readyz')"]
ENTRYPOINT ["shortorder"]
CMD ["serve"]
