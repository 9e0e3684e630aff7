<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>engine-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>engine-workflow</artifactId>
  <description>Runs actions along their routes.</description>

  <dependencies>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>engine-planner</artifactId>
    </dependency>
  </dependencies>
</project>
