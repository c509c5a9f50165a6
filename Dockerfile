FROM python:3.11-slim AS build
# Optional: where pip can find the CPU build of torch.
ARG PIP_EXTRA_INDEX_URL
WORKDIR /source
COPY . .
RUN python -m venv /opt/supervisor && PIP_NO_CACHE_DIR=1 /opt/supervisor/bin/python scripts/install.py .
# Both encoders are part of the image, so that a start downloads nothing.
RUN SUPERVISOR_CACHE_DIR=/cache /opt/supervisor/bin/python -m supervisor.encoder
RUN /opt/supervisor/bin/supervisor init /workspace

FROM python:3.11-slim
RUN useradd --create-home --uid 10001 supervisor && install -d -o supervisor -m 700 /data
COPY --from=build /opt/supervisor /opt/supervisor
COPY --from=build --chown=supervisor /cache /cache
COPY --from=build /workspace /workspace
ENV PATH=/opt/supervisor/bin:$PATH \
    SUPERVISOR_WORKSPACE=/workspace \
    SUPERVISOR_DATA_DIR=/data \
    SUPERVISOR_CACHE_DIR=/cache
USER supervisor
WORKDIR /workspace
EXPOSE 8000
# The first start trains the router and builds the indexes.
HEALTHCHECK --interval=10s --timeout=10s --start-period=5m \
    CMD ["python", "-c", "import httpx2; httpx2.get('http://127.0.0.1:8000/readyz', trust_env=False).raise_for_status()"]
CMD ["supervisor", "serve", "--host", "0.0.0.0", "--port", "8000"]
