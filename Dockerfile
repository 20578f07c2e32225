FROM node:22-bookworm-slim AS build
WORKDIR /opt/assay
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
COPY --from=build /opt/assay/package.json /opt/assay/
COPY --from=build /opt/assay/node_modules /opt/assay/node_modules
COPY --from=build /opt/assay/schema /opt/assay/schema
COPY --from=build /opt/assay/dist /opt/assay/dist
RUN ln -s /opt/assay/dist/src/cli/main.js /usr/local/bin/assay && install -d -o node -g node /data

# Without DATABASE_URL, the embedded database is /data/.assay.
WORKDIR /data
USER node
ENV NODE_ENV=production ASSAY_HOST=0.0.0.0 PORT=4000
EXPOSE 4000
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["assay"]
CMD ["serve"]
