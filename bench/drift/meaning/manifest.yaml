# Public GitHub projects, each read back from `commit`. The rules were fitted to those of the `fit` split.
commits: 2000 # The most that are read of one project.
consecutive: 150 # Of the newest so many changed files, every comment whose code changed is kept.
reworded: 50 # Of so many more that seem to change a comment and its code, every reworded comment is kept.
# All other changed files are `screened`: parsed only if a comment near a changed line speaks of what that line held.
projects:
  - { repo: nats-io/nats.go, split: fit, commit: "850f889cf3d63bfd1a549ab9af59f0145146fb41" }
  - { repo: App-vNext/Polly, split: fit, commit: "173d6d1d2e28a4697f1ac1d22da68f77ff19a0c9" }
  - { repo: mark3labs/mcp-go, split: fit, commit: "56af04b2a9aedefa7756d9eef77065e4275a7ae6" }
  - { repo: jhy/jsoup, split: fit, commit: "46b620860af930eedc193a705eaf7cea5aec89a6" }
  - { repo: smoltcp-rs/smoltcp, split: fit, commit: "5393f8853a9e0bee86fb9d66f1b864fb2dcbc71d" }
  - { repo: pallets/click, split: fit, commit: "2c8cd3ac958a7eb316d67f2d316c27086c4c0369" }
  - { repo: scikit-image/scikit-image, split: test, commit: "cd0a3d22b9f359f05618d75d5c7a29b91b4951ca" }
  - { repo: prometheus/client_golang, split: test, commit: "89c60c0554699c74fa3d4eec472b98a3108905e3" }
  - { repo: hashicorp/raft, split: test, commit: "1837036daf50bd973bcb0f3fc536b2d451cebf5d" }
  - { repo: etcd-io/bbolt, split: test, commit: "4e65d8fd8c1f47f9da9baec7f8728f93a3b84a70" }
  - { repo: paramiko/paramiko, split: test, commit: "8697158113a3eab25ed1d1d541ebe2cad10169a7" }
  - { repo: OpenZeppelin/openzeppelin-contracts, split: test, commit: "fddac901ccdbdb06be90536822936ea765dd9218" }
  - { repo: petgraph/petgraph, split: test, commit: "ed714652ab4576104e506c096b6ed9f5128613a7" }
  - { repo: go-git/go-git, split: test, commit: "374c354884f12ea0a8f80ae9c429a44a33ba4bb1" }
  - { repo: google/gson, split: test, commit: "9835b6f90192f79cdf5300c528fc6212455fb6c1" }
  - { repo: tornadoweb/tornado, split: test, commit: "e530031405e2154654dedc4c84d5656b557ea310" }
  - { repo: chronotope/chrono, split: test, commit: "b04c42fda83ff5fbbad0503ae4325c92edc3c01b" }
  - { repo: guzzle/guzzle, split: test, commit: "2779e868a00289e1b1fd854af030c43a06f4bcb4" }
  - { repo: videojs/video.js, split: test, commit: "1ce2b219f450842455e120518bf669e1d5b2ae38" }
  - { repo: psf/requests, split: test, commit: "1f6589ec3a1ee910f9a65cc3ceac60b26677bc0e" }
  - { repo: gin-gonic/gin, split: test, commit: "dcaa4296d111981ffb31ac3eba90bb63e1eb5ab9" }
