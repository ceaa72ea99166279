FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/nextrung \
    && /opt/nextrung/bin/pip install --no-cache-dir --constraint constraints.txt ".[server]"

FROM python:3.11-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends wordnet-base \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 nextrung \
    && install -d -o nextrung -m 700 /data /models
COPY --from=build /opt/nextrung /opt/nextrung
ENV PATH=/opt/nextrung/bin:$PATH NEXTRUNG_DATA_DIR=/data NEXTRUNG_MODELS_DIR=/models PYTHONUNBUFFERED=1
USER nextrung
WORKDIR /data
VOLUME /data /models
EXPOSE 8000
CMD ["nextrung", "serve", "--host", "0.0.0.0"]
