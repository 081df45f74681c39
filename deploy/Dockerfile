# From the project's root:
#   mvn package -DskipTests
#   docker build --file deploy/Dockerfile --tag dormer proxy-server/target
#   docker run --publish 127.0.0.1:3307:3307 dormer \
#     --listen 0.0.0.0:3307 --allow 172.17.0.0/16 --backend mysql://db.example.com:3306
FROM eclipse-temurin:17-jre
COPY dormer.jar /opt/dormer/dormer.jar
# MySQL's and MariaDB's drivers, under the GPL and the LGPL. A relay does without them.
COPY drivers /opt/dormer/drivers
USER 65532:65532
EXPOSE 3307
# No shell stands between, so that SIGTERM reaches the proxy and it drains.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-jar", "/opt/dormer/dormer.jar", "proxy"]
