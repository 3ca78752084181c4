FROM python:3.13-slim
ENV PBEM_DATA_DIR=/data PYTHONUNBUFFERED=1
WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY pbem pbem
COPY games games
COPY templates templates
RUN pip install --no-cache-dir --no-deps . && useradd --system pbem && install -d -o pbem /data
WORKDIR /data
USER pbem
# docker-compose.yml gives each service its command.
CMD ["pbem", "help"]
