FROM python:3.13-slim AS build
WORKDIR /src
RUN python -m venv /opt/wuzi
COPY requirements.txt .
RUN /opt/wuzi/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/wuzi/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
COPY --from=build /opt/wuzi /opt/wuzi
RUN useradd --uid 10001 --create-home --home-dir /data wuzi
USER 10001
WORKDIR /data
ENV PATH=/opt/wuzi/bin:$PATH WUZI_HOST=0.0.0.0 WUZI_DATABASE_URL=sqlite:////data/wuzi.db
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as u; u.urlopen(f\"http://127.0.0.1:{os.getenv('WUZI_PORT', 8000)}/readyz\")"]
ENTRYPOINT ["wuzi"]
CMD ["serve"]
