# arbitro with the starters' languages, for macOS and Windows. docs/install.md has the recipe.
FROM debian:12-slim AS build
COPY . /src
WORKDIR /src
RUN scripts/setup build spectrum packaging && scripts/build && cpack --config build/CPackConfig.cmake -B /package

FROM debian:12-slim
COPY --from=build /package/*.deb /tmp/
COPY scripts/packages/starters.txt /tmp/
RUN apt-get update \
    && grep -v '^#' /tmp/starters.txt | DEBIAN_FRONTEND=noninteractive xargs apt-get install -y --no-install-recommends \
        /tmp/arbitro_*.deb make cmake opense-basic pasmo zmakebas \
    && rm -rf /var/lib/apt/lists/* /tmp/*
ENV LANG=C.UTF-8
WORKDIR /work
EXPOSE 8048
ENTRYPOINT ["arbitro"]
CMD ["--help"]
