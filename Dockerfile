# One image for both agents: `fleethub hub` and `fleethub member`.
ARG BASE_IMAGE=python:3.11-slim

FROM ${BASE_IMAGE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
RUN python -m venv --without-pip /opt/fleethub
WORKDIR /source
# The dependencies get a layer of their own, which a change to our code does not rebuild.
COPY requirements/runtime.txt .
RUN python -m pip --python /opt/fleethub/bin/python install --only-binary :all: --no-deps --requirement runtime.txt
COPY . .
RUN python -m pip wheel --no-deps --wheel-dir /wheel . \
 && python -m pip --python /opt/fleethub/bin/python install --no-index /wheel/*.whl

FROM ${BASE_IMAGE}
# The slim image has no bytecode for the standard library, and a read-only root would compile it at every start.
RUN python -m compileall -q -x '/(site-packages|tests?)/' "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')"
COPY --from=build /opt/fleethub /opt/fleethub
ENV PATH=/opt/fleethub/bin:$PATH PYTHONUNBUFFERED=1
USER 65532:65532
ENTRYPOINT ["fleethub"]
