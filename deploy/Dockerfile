# From the top of the repository: docker build -f deploy/Dockerfile .
# The full image has git, which gives the version.
FROM python:3.12 AS build
COPY . /source
RUN pip wheel --no-deps --wheel-dir /wheel /source

FROM python:3.12-slim
COPY --from=build /wheel /source/requirements.txt /wheel/
RUN pip install --no-cache-dir --constraint /wheel/requirements.txt /wheel/*.whl \
    && useradd --system --home-dir /data jetduel \
    && install -d -o jetduel -m 700 /data
USER jetduel
ENV JETDUEL_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["jetduel"]
CMD ["serve", "--host", "0.0.0.0"]
