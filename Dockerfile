FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
# The first install builds, through `prepare`. The second leaves only what running needs.
RUN npm ci --no-audit --no-fund \
 && npm ci --omit=dev --no-audit --no-fund \
 && rm -rf apps/web/.next/cache .turbo

FROM node:22-bookworm-slim
ENV NODE_ENV=production CETERIS_HOME=/data
COPY --from=build /app /app
RUN ln -s /app/dist/cli.js /usr/local/bin/ceteris && install -d -o node -g node /data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["ceteris"]
CMD ["serve", "--host", "0.0.0.0"]
