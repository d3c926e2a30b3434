# From the project's root: docker build -f deploy/Dockerfile -t chinchon .
FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/chinchon && /opt/chinchon/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
# A new volume takes its owner from the image's folder.
RUN useradd --system --create-home --home-dir /var/lib/chinchon chinchon \
    && install -d -m 700 -o chinchon /var/lib/chinchon-backups
COPY --from=build /opt/chinchon /opt/chinchon
ENV PATH=/opt/chinchon/bin:$PATH CHINCHON_DATA_DIR=/var/lib/chinchon
USER chinchon
WORKDIR /var/lib/chinchon
VOLUME /var/lib/chinchon
EXPOSE 8000
CMD ["chinchon", "serve", "--host", "0.0.0.0"]
