# Build from the top of the repository: docker build -f deploy/Dockerfile .
# The first stage uses the full image, because the build reads the version from git.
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
