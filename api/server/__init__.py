"""Running under uvicorn: the process, its workers, protocol limits, logs and metrics."""
