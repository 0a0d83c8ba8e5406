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
# Not urllib, which would ask the proxy that Docker may put in HTTP_PROXY.
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s CMD ["python", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['SHORTORDER_PORT'])); c.request('GET', '/readyz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["shortorder"]
CMD ["serve"]
