<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>@TYPE@</artifactId>
  <version>1.0.0</version>

  <properties>
    <millrace.api.version>@API_VERSION@</millrace.api.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <!-- Add any library here, in any version: it goes into the jar, and no other plugin sees it. -->
  <dependencies>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>engine-api</artifactId>
      <version>${millrace.api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>engine-testkit</artifactId>
      <version>@VERSION@</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <!-- Writes the index by which Millrace finds each @TransformType. -->
          <annotationProcessorPaths>
            <path>
              <groupId>dev.millrace</groupId>
              <artifactId>engine-api</artifactId>
              <version>${millrace.api.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.6</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <!-- Out of the way, so that target holds only the jar with the libraries. -->
          <outputDirectory>${project.build.directory}/without-libraries</outputDirectory>
          <archive>
            <manifestEntries>
              <Plugin-Id>${project.groupId}.${project.artifactId}</Plugin-Id>
              <Plugin-Version>${project.version}</Plugin-Version>
              <Plugin-Requires>&gt;=${millrace.api.version}</Plugin-Requires>
              <Multi-Release>true</Multi-Release>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/${project.artifactId}.jar</outputFile>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              </transformers>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <!-- A library's signature does not hold for the jar that bundles it. -->
                  <excludes>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.EC</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
