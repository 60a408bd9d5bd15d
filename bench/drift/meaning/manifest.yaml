# Public GitHub projects, each read back from `commit`. The rules and the weights were fitted to those of the `fit` split.
commits: 2000 # The most that are read of one project.
consecutive: 150 # Of the newest so many changed files, every comment whose code changed is kept.
reworded: 110 # Of so many more that seem to change a comment and its code, every reworded comment is kept.
# All other changed files are `screened`: parsed only if a comment near a changed line speaks of what that line held.
projects:
  - { repo: nats-io/nats.go, split: fit, commit: "850f889cf3d63bfd1a549ab9af59f0145146fb41" }
  - { repo: App-vNext/Polly, split: fit, commit: "173d6d1d2e28a4697f1ac1d22da68f77ff19a0c9" }
  - { repo: mark3labs/mcp-go, split: fit, commit: "56af04b2a9aedefa7756d9eef77065e4275a7ae6" }
  - { repo: jhy/jsoup, split: fit, commit: "46b620860af930eedc193a705eaf7cea5aec89a6" }
  - { repo: smoltcp-rs/smoltcp, split: fit, commit: "5393f8853a9e0bee86fb9d66f1b864fb2dcbc71d" }
  - { repo: pallets/click, split: fit, commit: "2c8cd3ac958a7eb316d67f2d316c27086c4c0369" }
  - { repo: uber-go/zap, split: fit, commit: "5b81b37b81b8e2ed447a6f57991e372ee4fa5c8f" }
  - { repo: jackc/pgx, split: fit, commit: "728cefa8008f2b06aeca071cd3239862aa80f9af" }
  - { repo: grpc/grpc-go, split: fit, commit: "4793ad0474669eafbd5346c8a3d098fdfa542498" }
  - { repo: rust-random/rand, split: fit, commit: "bb1262f703ca04e4ce56be78e1dc4e204cd6a998" }
  - { repo: apache/commons-io, split: fit, commit: "d83aeb6f4774aee75d857b29fb6cd89132c9a91b" }
  - { repo: pallets/werkzeug, split: fit, commit: "1b00618e787f40dfb21eba29caf8f8be7c8e1d93" }
  - { repo: networkx/networkx, split: fit, commit: "cfc6b79fc53f583aa15a79b2187ae30bd4f480ed" }
  - { repo: hashicorp/memberlist, split: fit, commit: "1b4c746c0e53bce51547d38f14d4772f85da2708" }
  - { repo: rust-lang/hashbrown, split: fit, commit: "33adaf60bc14bf6a9060909bb4900289380b050e" }
  - { repo: quinn-rs/quinn, split: fit, commit: "a1931ab8c37e09d915ad1dcb846624ccd72e04a9" }
  - { repo: mochajs/mocha, split: fit, commit: "e6b9ee773481fd739ae24caeb42f32ac0b010f95" }
  - { repo: square/okio, split: fit, commit: "4164f2976ac7174f3d35d52150e8ffbdbe0acbec" }
  - { repo: urllib3/urllib3, split: fit, commit: "6a8536b6e1b0cbe69ae801337c599951e527ae29" }
  - { repo: dgraph-io/badger, split: fit, commit: "34dba21bea3683c83684bb9f40d3495976e2828a" }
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
