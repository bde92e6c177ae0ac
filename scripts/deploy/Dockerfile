# From the project's top folder: docker build -f scripts/deploy/Dockerfile -t modgrove .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --locked --release --bin modgrove

FROM debian:bookworm-slim
# git is for `modgrove add` and `modgrove update`.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates git openssh-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home modgrove \
    && install -d -o modgrove -g modgrove /server
COPY --from=build /source/target/release/modgrove /usr/local/bin/
USER 10001
WORKDIR /server
VOLUME /server
EXPOSE 7878
ENTRYPOINT ["modgrove"]
CMD ["run", "--listen", "0.0.0.0:7878"]
