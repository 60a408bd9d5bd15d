# Laid over compose.yaml, runs the model on the processor.
services:
  runner:
    build:
      target: cpu
    command: [runner, --host, 0.0.0.0, --device, cpu]
    deploy: !reset null
