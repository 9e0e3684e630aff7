<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace.plugins</groupId>
    <artifactId>plugins</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>studio</artifactId>

  <properties>
    <page.build>checked</page.build>
    <page.required>true</page.required>
  </properties>

  <dependencies>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Ant, because it can go on when there is no Node. The jar then has no page. -->
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>page</id>
            <phase>process-classes</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target xmlns:if="ant:if" xmlns:unless="ant:unless">
                <property environment="os"/>
                <condition property="node">
                  <or>
                    <available file="node" filepath="${os.PATH}"/>
                    <available file="node.exe" filepath="${os.Path}"/>
                  </or>
                </condition>
                <echo unless:set="node" message="There is no Node, so the studio is left out."/>
                <exec if:set="node" executable="node" dir="${project.basedir}/web"
                      failonerror="${page.required}">
                  <arg value="build.js"/>
                  <arg value="${page.build}"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- A first run of ./millrace must not depend on npm's registry. -->
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <page.build>quick</page.build>
        <page.required>false</page.required>
      </properties>
    </profile>
  </profiles>
</project>
