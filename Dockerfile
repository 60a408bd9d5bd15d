# `docker build .` gives the CPU image, and `--target cuda` the runner for NVIDIA GPUs (x64 only).

FROM node:22-bookworm-slim AS build
WORKDIR /opt/docwren
COPY . .
RUN npm ci --no-audit --no-fund && npm prune --omit=dev --ignore-scripts

FROM build AS cuda-runtime
WORKDIR /var/lib/docwren/cuda
RUN echo '{"allowScripts":{"onnxruntime-node":true}}' > package.json && npm install --no-audit --no-fund \
  "onnxruntime-node@$(node -p "require('/opt/docwren/package.json').dependencies['onnxruntime-common']")"

FROM nvidia/cuda:13.0.1-cudnn-runtime-ubuntu24.04 AS cuda
COPY --from=build /usr/local/bin/node /usr/local/bin/
COPY --from=build /opt/docwren /opt/docwren
COPY --from=cuda-runtime /var/lib/docwren/cuda /var/lib/docwren/cuda
RUN ln -s /opt/docwren/dist/src/cli/main.js /usr/local/bin/docwren && chmod +x /usr/local/bin/docwren \
  && install -d -o 1000 -g 1000 /var/lib/docwren/models
ENV DOCWREN_HOME=/var/lib/docwren
USER 1000:1000
EXPOSE 8737
ENTRYPOINT ["docwren"]
CMD ["runner", "--host", "0.0.0.0", "--device", "cuda"]

FROM node:22-bookworm-slim AS cpu
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates git tini \
  && rm -rf /var/lib/apt/lists/*
# For DOCWREN_TRAIN_CRON.
COPY --from=ghcr.io/astral-sh/uv:0.13.15 /uv /usr/local/bin/
COPY --from=build /opt/docwren /opt/docwren
RUN ln -s /opt/docwren/dist/src/cli/main.js /usr/local/bin/docwren && chmod +x /usr/local/bin/docwren \
  && install -d -o 1000 -g 1000 /var/lib/docwren /var/lib/docwren/models
ENV DOCWREN_HOME=/var/lib/docwren HOST=0.0.0.0
USER 1000:1000
EXPOSE 3000
# tini reaps the processes that git leaves behind.
ENTRYPOINT ["tini", "--", "docwren"]
CMD ["serve"]
