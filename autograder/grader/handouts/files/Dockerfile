# Debian with all that the labs use, for x86-64 and for arm64.
FROM debian:12

RUN apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    @PACKAGES(container)

RUN useradd --create-home --shell /bin/bash --uid 1000 student && \
    echo 'student ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/student && \
    chmod 440 /etc/sudoers.d/student

# A folder that Windows or macOS shares may seem to belong to another user, and git would refuse it.
RUN git config --system safe.directory '*'

ENV LANG=C.UTF-8
USER student
