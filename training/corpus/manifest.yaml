# The sources of the training corpus. training/README.md explains the fields.
version: 1

projects:
  - {
      repo: django/django,
      language: python,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: pypi, name: django, version: "6.1.3" },
      digest: "ab624e2c09a33e14ea9b3b5844cabb89",
    }
  - {
      repo: sqlalchemy/sqlalchemy,
      language: python,
      split: train,
      licence: MIT,
      source: { registry: pypi, name: sqlalchemy, version: "2.1.9" },
      digest: "4f7e52747e37e9e0aa0be7bf0531522f",
    }
  - {
      repo: pallets/flask,
      language: python,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: pypi, name: flask, version: "3.1.3" },
      digest: "fedc55772a9e8e9f10446b7f9aac4cd2",
    }
  - {
      repo: psf/requests,
      language: python,
      split: train,
      licence: Apache-2.0,
      source: { registry: pypi, name: requests, version: "2.34.2" },
      digest: "43488731a7cf50f69f138a1f36f20351",
    }
  - {
      repo: sphinx-doc/sphinx,
      language: python,
      split: train,
      licence: BSD-2-Clause,
      source: { registry: pypi, name: sphinx, version: "9.2.0" },
      digest: "d9328650e45ca21bf69798ae1684aab7",
    }
  - {
      repo: celery/celery,
      language: python,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: pypi, name: celery, version: "5.7.0" },
      digest: "0bd29a0f081319fa5919b34859d2f8af",
    }
  - {
      repo: scrapy/scrapy,
      language: python,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: pypi, name: scrapy, version: "2.19.0" },
      digest: "58938d41b0169e317189d6e23b7d8a7d",
    }
  - {
      repo: Textualize/textual,
      language: python,
      split: train,
      licence: MIT,
      source: { registry: pypi, name: textual, version: "8.2.8" },
      digest: "748cf432ae21de7606eaeed87d26380a",
    }
  - {
      repo: pydantic/pydantic,
      language: python,
      split: train,
      licence: MIT,
      source: { registry: pypi, name: pydantic, version: "2.14.3" },
      digest: "b53cf2872fb709efec03d2097b8e3c41",
    }
  - {
      repo: pydata/xarray,
      language: python,
      split: train,
      licence: Apache-2.0,
      source: { registry: pypi, name: xarray, version: "2026.9.0" },
      digest: "4c775c8bccbf462d2be011d1fe37d1e2",
    }
  - {
      repo: dask/dask,
      language: python,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: pypi, name: dask, version: "2026.8.0" },
      digest: "7d9997ae6feaf008bd2f0f210cb551d6",
    }
  - {
      repo: nltk/nltk,
      language: python,
      split: train,
      licence: Apache-2.0,
      source: { registry: pypi, name: nltk, version: "3.10.4" },
      digest: "d23d494015d8d63cf74358c269e053bc",
    }
  - {
      repo: keras-team/keras,
      language: python,
      split: train,
      licence: Apache-2.0,
      source: { registry: pypi, name: keras, version: "3.15.1" },
      digest: "1a613c7829742880cc94e668a8155a95",
    }
  - {
      repo: optuna/optuna,
      language: python,
      split: train,
      licence: MIT,
      source: { registry: pypi, name: optuna, version: "5.0.0" },
      digest: "cb005f37232ba0bfc3b7d5553420c707",
    }
  - {
      repo: prompt-toolkit/python-prompt-toolkit,
      language: python,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: pypi, name: prompt-toolkit, version: "3.0.53" },
      digest: "c56b504fcb06769d2401d76f261cecd4",
    }
  - {
      repo: Rapptz/discord.py,
      language: python,
      split: train,
      licence: MIT,
      source: { registry: pypi, name: discord-py, version: "2.7.1" },
      digest: "aa8b5dff10989e303fe160e93da55caa",
    }
  - {
      repo: kornia/kornia,
      language: python,
      split: train,
      licence: Apache-2.0,
      source: { registry: pypi, name: kornia, version: "0.9.0" },
      digest: "286f03f02c60ea4aa2078e177e6274e3",
    }
  - {
      repo: mikedh/trimesh,
      language: python,
      split: train,
      licence: MIT,
      source: { registry: pypi, name: trimesh, version: "5.2.0" },
      digest: "d14db51c51576194d1264be4e0235ec7",
    }
  - {
      repo: wagtail/wagtail,
      language: python,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: pypi, name: wagtail, version: "8.0.1" },
      digest: "3a3c8e45d53d17f31a763c1f34a24df6",
      exclude: [migrations/, project_template/],
    }
  - {
      repo: py-pdf/pypdf,
      language: python,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: pypi, name: pypdf, version: "7.1.0" },
      digest: "0388cfc1de6be40f8a39206eeac9b7fa",
    }
  - {
      repo: Textualize/rich,
      language: python,
      split: validation,
      licence: MIT,
      source: { registry: pypi, name: rich, version: "15.0.0" },
      digest: "663934d749589b932641f9374a5a3674",
    }
  - {
      repo: pallets/click,
      language: python,
      split: validation,
      licence: BSD-3-Clause,
      source: { registry: pypi, name: click, version: "8.5.1" },
      digest: "ff6fe47d76d62ee8dab697a930c52725",
    }
  - {
      repo: arrow-py/arrow,
      language: python,
      split: validation,
      licence: Apache-2.0,
      source: { registry: pypi, name: arrow, version: "1.4.0" },
      digest: "e38e87a317d162875b57e93f65a3aa73",
    }
  - {
      repo: falconry/falcon,
      language: python,
      split: test,
      licence: Apache-2.0,
      source: { registry: pypi, name: falcon, version: "4.4.0" },
      digest: "29a1d22b71946eacf3e8a1f99737bf38",
    }
  - {
      repo: mahmoud/boltons,
      language: python,
      split: test,
      licence: BSD-3-Clause,
      source: { registry: pypi, name: boltons, version: "26.2.0" },
      digest: "d144827c75775cf9aeb551b0ae9be68b",
    }

  - {
      repo: openlayers/openlayers,
      language: javascript,
      split: train,
      licence: BSD-2-Clause,
      source: { registry: npm, name: ol, version: "10.11.0" },
      digest: "ce6c6ba74fcb45745a917103b12ae949",
    }
  - {
      repo: eslint/eslint,
      language: javascript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: eslint, version: "10.16.0" },
      digest: "eca5325f6721457f9fcc0e7728d5dbb8",
      include: ["/lib/"],
    }
  - {
      repo: webpack/webpack,
      language: javascript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: webpack, version: "5.113.0" },
      digest: "6ba9bf62df47f086b8b0d95d257ccfd3",
      include: ["/lib/"],
    }
  - {
      repo: Automattic/mongoose,
      language: javascript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: mongoose, version: "9.12.1" },
      digest: "5ef56eb9d379bb7e30e1a7d09f698aea",
    }
  - {
      repo: phaserjs/phaser,
      language: javascript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: phaser, version: "4.2.1" },
      digest: "ba1886f7c8cc07347f7f8aea59e8bba4",
      include: ["/src/"],
    }
  - {
      repo: bpmn-io/diagram-js,
      language: javascript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: diagram-js, version: "15.28.1" },
      digest: "7705643fb530d1a63932870cc24c2a18",
    }
  - {
      repo: sequelize/sequelize,
      language: javascript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: sequelize, version: "6.37.8" },
      digest: "58159b155a9fc875652ffa7390de8e13",
    }
  - {
      repo: shaka-project/shaka-player,
      language: javascript,
      split: train,
      licence: Apache-2.0,
      source: { registry: npm, name: shaka-player, version: "5.2.12" },
      digest: "c015caab4efaab2bc53975f24934bb05",
      include: ["/lib/"],
    }
  - {
      repo: sveltejs/svelte,
      language: javascript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: svelte, version: "5.60.1" },
      digest: "b25021529412a38f28023e91f184c716",
      include: ["/src/"],
    }
  - {
      repo: CesiumGS/cesium,
      language: javascript,
      split: train,
      licence: Apache-2.0,
      source: { registry: npm, name: "@cesium/engine", version: "26.3.0" },
      digest: "5692ce409269ee4885d9a1087f4d4fdf",
      exclude: [ThirdParty/, Shaders/],
    }
  - {
      repo: mrdoob/three.js,
      language: javascript,
      split: validation,
      licence: MIT,
      source: { registry: npm, name: three, version: "0.187.0" },
      digest: "e12aac6c72d639167869ac3c75031515",
    }
  - {
      repo: tj/commander.js,
      language: javascript,
      split: validation,
      licence: MIT,
      source: { registry: npm, name: commander, version: "15.1.0" },
      digest: "623ae9b3a7090ab0dfeb6654b506e171",
    }
  - {
      repo: websockets/ws,
      language: javascript,
      split: test,
      licence: MIT,
      source: { registry: npm, name: ws, version: "8.23.0" },
      digest: "05029a80e0eb2a2b3ee0178739b7ae6b",
    }
  - {
      repo: moment/luxon,
      language: javascript,
      split: test,
      licence: MIT,
      source: { registry: npm, name: luxon, version: "3.7.2" },
      digest: "a653fc024213ef902ca3ef953853efb2",
    }

  - {
      repo: ReactiveX/rxjs,
      language: typescript,
      split: train,
      licence: Apache-2.0,
      source: { registry: npm, name: rxjs, version: "7.8.2" },
      digest: "3bf30f7d6b90f62ede60271d685013b2",
    }
  - {
      repo: mongodb/node-mongodb-native,
      language: typescript,
      split: train,
      licence: Apache-2.0,
      source: { registry: npm, name: mongodb, version: "7.8.0" },
      digest: "2af176b8805992852b54e415d7eec74d",
    }
  - {
      repo: maplibre/maplibre-gl-js,
      language: typescript,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: npm, name: maplibre-gl, version: "6.20.0" },
      digest: "92701a86658b6e7ce787e8e69790f321",
    }
  - {
      repo: matrix-org/matrix-js-sdk,
      language: typescript,
      split: train,
      licence: Apache-2.0,
      source: { registry: npm, name: matrix-js-sdk, version: "43.0.0" },
      digest: "36b0bcacd8141713cff72ad1b30bf902",
    }
  - {
      repo: ueberdosis/tiptap,
      language: typescript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@tiptap/core", version: "3.35.0" },
      digest: "6614815b0b9de60af3630b1dbecbb58e",
    }
  - {
      repo: puppeteer/puppeteer,
      language: typescript,
      split: train,
      licence: Apache-2.0,
      source: { registry: npm, name: puppeteer-core, version: "25.16.0" },
      digest: "1bd53685decde004fd7a2244f6e6357a",
    }
  - {
      repo: xtermjs/xterm.js,
      language: typescript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@xterm/xterm", version: "6.0.0" },
      digest: "fdcfe0c10becb0abbb878a53228fcdde",
    }
  - {
      repo: jupyterlab/jupyterlab,
      language: typescript,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: npm, name: "@jupyterlab/services", version: "7.6.6" },
      digest: "3337a70e58a59ec85a187a4c402f77f6",
    }
  - {
      repo: ethers-io/ethers.js,
      language: typescript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: ethers, version: "6.17.0" },
      digest: "b6727a4326eef0629923ba19ec1ca378",
    }
  - {
      repo: eclipse-langium/langium,
      language: typescript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: langium, version: "4.4.2" },
      digest: "c4ab15fec1edd307cd8c4a63f9d6ba46",
    }
  - {
      repo: loopbackio/loopback-next,
      language: typescript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@loopback/repository", version: "8.0.15" },
      digest: "44ac2ece3cfebf8bda0098474f3347e3",
    }
  - {
      repo: Tonejs/Tone.js,
      language: typescript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: tone, version: "15.5.44" },
      digest: "4fe5c88c011fd449bebef4bcf8edd69a",
    }
  - {
      repo: AzureAD/microsoft-authentication-library-for-js,
      language: typescript,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@azure/msal-browser", version: "5.31.0" },
      digest: "8e9cfeb3f0db49e88a4873571ecd62fb",
    }
  - {
      repo: jupyterlab/lumino,
      language: typescript,
      split: validation,
      licence: BSD-3-Clause,
      source: { registry: npm, name: "@lumino/widgets", version: "2.10.0" },
      digest: "51de251f9a67fd2d646edf9ba7e1db74",
    }
  - {
      repo: apache/arrow-js,
      language: typescript,
      split: validation,
      licence: Apache-2.0,
      source: { registry: npm, name: apache-arrow, version: "21.2.0" },
      digest: "d11f39c83058829d01ad2c31576b57d2",
    }
  - {
      repo: donmccurdy/glTF-Transform,
      language: typescript,
      split: test,
      licence: MIT,
      source: { registry: npm, name: "@gltf-transform/core", version: "4.5.1" },
      digest: "9d003ba1854dba2b45940c99fba899e4",
    }
  - {
      repo: Hopding/pdf-lib,
      language: typescript,
      split: test,
      licence: MIT,
      source: { registry: npm, name: pdf-lib, version: "1.17.1" },
      digest: "dde6901228dfa9b03afc44722c0dcdf0",
    }

  - {
      repo: apache/commons-math,
      language: java,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: org.apache.commons:commons-math3, version: "3.6.1" },
      digest: "dc37891bf73e62cc056d5ee8ce0193a3",
    }
  - {
      repo: apache/commons-collections,
      language: java,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: org.apache.commons:commons-collections4, version: "4.6.0" },
      digest: "a4fe8988ec3c0db32113c1895728dd9a",
    }
  - {
      repo: apache/commons-compress,
      language: java,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: org.apache.commons:commons-compress, version: "1.28.0" },
      digest: "40c8a5eb3cc7943b0de50a57202acb23",
    }
  - {
      repo: apache/commons-io,
      language: java,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: commons-io:commons-io, version: "2.22.0" },
      digest: "e88238d5648cd31de6ba9a7308de9850",
    }
  - {
      repo: apache/lucene,
      language: java,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: org.apache.lucene:lucene-core, version: "9.12.3" },
      digest: "61d62d46bb1a39ad17c12efc8872ab44",
    }
  - {
      repo: apache/pdfbox,
      language: java,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: org.apache.pdfbox:pdfbox, version: "3.0.8" },
      digest: "1aea5afa14077e3e6b4e404bd79062c7",
    }
  - {
      repo: FasterXML/jackson-databind,
      language: java,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: com.fasterxml.jackson.core:jackson-databind, version: "2.23.0" },
      digest: "26d2c6012daeb9c0d0864ed5b5a178d3",
    }
  - {
      repo: spring-projects/spring-framework,
      language: java,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: org.springframework:spring-core, version: "7.1.0" },
      digest: "407cd134241ccdbbc3223c5ae92a0377",
    }
  - {
      repo: apache/commons-codec,
      language: java,
      split: validation,
      licence: Apache-2.0,
      source: { registry: maven, name: commons-codec:commons-codec, version: "1.17.1" },
      digest: "034136c6bb0e42474bbd6320af88b89f",
    }
  - {
      repo: zxing/zxing,
      language: java,
      split: test,
      licence: Apache-2.0,
      source: { registry: maven, name: com.google.zxing:core, version: "3.5.4" },
      digest: "687c06092dd3fc3cff4a7e38650d4c0f",
    }

  - {
      repo: gin-gonic/gin,
      language: go,
      split: train,
      licence: MIT,
      source: { registry: go, name: github.com/gin-gonic/gin, version: v1.12.0 },
      digest: "f2546718b7020b04e0cc3967e7e1724c",
    }
  - {
      repo: go-git/go-git,
      language: go,
      split: train,
      licence: Apache-2.0,
      source: { registry: go, name: github.com/go-git/go-git/v5, version: v5.19.4 },
      digest: "d8398eb6615b62699745a50808f4c293",
    }
  - {
      repo: jackc/pgx,
      language: go,
      split: train,
      licence: MIT,
      source: { registry: go, name: github.com/jackc/pgx/v5, version: v5.13.0 },
      digest: "252e2742a6e42436a70db8af7222883c",
    }
  - {
      repo: nats-io/nats.go,
      language: go,
      split: train,
      licence: Apache-2.0,
      source: { registry: go, name: github.com/nats-io/nats.go, version: v1.56.0 },
      digest: "b3714ded8ec22290be0c4db47a419926",
    }
  - {
      repo: rivo/tview,
      language: go,
      split: train,
      licence: MIT,
      source: { registry: go, name: github.com/rivo/tview, version: v0.42.0 },
      digest: "6a86e5b95eecd9a0b25d0a8b269ac49f",
    }
  - {
      repo: emirpasic/gods,
      language: go,
      split: train,
      licence: BSD-2-Clause,
      source: { registry: go, name: github.com/emirpasic/gods, version: v1.18.1 },
      digest: "5a49480a1edc01ddb229e86e61fa316d",
    }
  - {
      repo: samber/lo,
      language: go,
      split: train,
      licence: MIT,
      source: { registry: go, name: github.com/samber/lo, version: v1.53.0 },
      digest: "15a408bc0e583eaa899eb79e9d9ee202",
    }
  - {
      repo: pion/webrtc,
      language: go,
      split: train,
      licence: MIT,
      source: { registry: go, name: github.com/pion/webrtc/v4, version: v4.2.29 },
      digest: "75c12e7427e13df8b166ba5bb1e08fbe",
    }
  - {
      repo: google/cel-go,
      language: go,
      split: train,
      licence: Apache-2.0,
      source: { registry: go, name: github.com/google/cel-go, version: v0.31.0 },
      digest: "f302b5fff8e38cd747ffa7a9f17f884c",
    }
  - {
      repo: google/go-containerregistry,
      language: go,
      split: train,
      licence: Apache-2.0,
      source: { registry: go, name: github.com/google/go-containerregistry, version: v0.22.1 },
      digest: "eb125b9b2bb4d1790f5257a224625b06",
    }
  - {
      repo: prometheus/client_golang,
      language: go,
      split: train,
      licence: Apache-2.0,
      source: { registry: go, name: github.com/prometheus/client_golang, version: v1.25.0 },
      digest: "0ef48402eb5901265ee95f866551497d",
    }
  - {
      repo: golang/net,
      language: go,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: go, name: golang.org/x/net, version: v0.64.0 },
      digest: "31c013c745fa05432c763a96e6f71bc2",
    }
  - {
      repo: gonum/gonum,
      language: go,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: go, name: gonum.org/v1/gonum, version: v0.17.0 },
      digest: "89d38294245b4a271188bd0415f9776b",
      exclude: ["/lapack/", "/blas/"],
    }
  - {
      repo: kubernetes/apimachinery,
      language: go,
      split: train,
      licence: Apache-2.0,
      source: { registry: go, name: k8s.io/apimachinery, version: v0.37.2 },
      digest: "39b6312755ed9136aed5ab9539b4a41d",
    }
  - {
      repo: uber-go/zap,
      language: go,
      split: train,
      licence: MIT,
      source: { registry: go, name: go.uber.org/zap, version: v1.28.0 },
      digest: "b4fdd9d3aa56ec8c85695a45f5d24aa5",
    }
  - {
      repo: etcd-io/bbolt,
      language: go,
      split: validation,
      licence: MIT,
      source: { registry: go, name: go.etcd.io/bbolt, version: v1.4.0 },
      digest: "727dffbafe287d76fa38fec547c678b1",
    }
  - {
      repo: spf13/cobra,
      language: go,
      split: validation,
      licence: Apache-2.0,
      source: { registry: go, name: github.com/spf13/cobra, version: v1.10.2 },
      digest: "bd169ae04cc89376917ab9bde2c38735",
    }
  - {
      repo: rs/zerolog,
      language: go,
      split: test,
      licence: MIT,
      source: { registry: go, name: github.com/rs/zerolog, version: v1.35.1 },
      digest: "0fe5c51db93f585fe45a1c20025fda54",
    }
  - {
      repo: labstack/echo,
      language: go,
      split: test,
      licence: MIT,
      source: { registry: go, name: github.com/labstack/echo/v4, version: v4.16.6 },
      digest: "bab1f8ba24ccc00123224275868184cf",
    }

  - {
      repo: tokio-rs/tokio,
      language: rust,
      split: train,
      licence: MIT,
      source: { registry: crates, name: tokio, version: "1.40.0" },
      digest: "3ce4000c511970e714fa360787958508",
    }
  - {
      repo: chronotope/chrono,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: chrono, version: "0.4.38" },
      digest: "43c32aefe4daba6ccf5c1b23140eb11b",
    }
  - {
      repo: rust-lang/hashbrown,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: hashbrown, version: "0.15.0" },
      digest: "f37d23f417f8dd6a85fe926269a626d3",
    }
  - {
      repo: indexmap-rs/indexmap,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: indexmap, version: "2.6.0" },
      digest: "9b8ced00c5ed50719ec0e194dd7247ce",
    }
  - {
      repo: petgraph/petgraph,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: petgraph, version: "0.6.5" },
      digest: "dc410223c69ab6dfd8c91e38b5053f05",
    }
  - {
      repo: dimforge/nalgebra,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: nalgebra, version: "0.33.0" },
      digest: "2daac22d49af39e50803a9439da70b5e",
    }
  - {
      repo: rust-ndarray/ndarray,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: ndarray, version: "0.16.1" },
      digest: "8f451f1e5834193d62b75865636b0ef3",
    }
  - {
      repo: image-rs/image,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: image, version: "0.25.2" },
      digest: "dff9f3f5c601325d1b678969b254514c",
    }
  - {
      repo: rustls/rustls,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: rustls, version: "0.23.14" },
      digest: "baea6e9d5e500a0a40e01ae419a7527f",
    }
  - {
      repo: clap-rs/clap,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: clap_builder, version: "4.5.20" },
      digest: "59080bc2837a8efe9128214aaa96d581",
    }
  - {
      repo: ratatui/ratatui,
      language: rust,
      split: train,
      licence: MIT,
      source: { registry: crates, name: ratatui, version: "0.29.0" },
      digest: "dc10ef7014eda5990caa87878d1cd4ca",
    }
  - {
      repo: emilk/egui,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: egui, version: "0.29.1" },
      digest: "69578fd175f0f5b2d32cf4ae9d150fae",
    }
  - {
      repo: rayon-rs/rayon,
      language: rust,
      split: train,
      licence: Apache-2.0,
      source: { registry: crates, name: rayon, version: "1.10.0" },
      digest: "58a8db63892f52c8750fb6f87bb209d9",
    }
  - {
      repo: rust-lang/regex,
      language: rust,
      split: validation,
      licence: Apache-2.0,
      source: { registry: crates, name: regex-syntax, version: "0.8.5" },
      digest: "afcd41ea2e607829faba11d1e4f3340f",
    }
  - {
      repo: rusqlite/rusqlite,
      language: rust,
      split: validation,
      licence: MIT,
      source: { registry: crates, name: rusqlite, version: "0.32.1" },
      digest: "5be801705c1f754c3599687ba555218c",
    }
  - {
      repo: hyperium/http,
      language: rust,
      split: test,
      licence: Apache-2.0,
      source: { registry: crates, name: http, version: "1.1.0" },
      digest: "46e2e94a73643ab703542b11803fedfe",
    }
  - {
      repo: smoltcp-rs/smoltcp,
      language: rust,
      split: test,
      licence: "0BSD",
      source: { registry: crates, name: smoltcp, version: "0.11.0" },
      digest: "37c4996b5784ab2d27f2c8eeb23f0cb6",
    }

  - {
      repo: libevent/libevent,
      language: c,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: debian-source, name: libevent, version: "2.1.12-stable" },
      digest: "26241cf399de59086c5282e42d6ca965",
      include: ["/include/", "/*.c"],
    }
  - {
      repo: apache/apr,
      language: c,
      split: train,
      licence: Apache-2.0,
      source: { registry: debian-source, name: apr, version: "1.7.2" },
      digest: "bebca88a685f4291bb4675a836ed2827",
      include: ["/include/"],
    }
  - {
      repo: json-c/json-c,
      language: c,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: json-c, version: "0.16" },
      digest: "e67f231fca47148a43763a8dc326db3e",
    }
  - {
      repo: CESNET/libyang,
      language: c,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: debian-source, name: libyang2, version: "2.1.30" },
      digest: "4513f071c493247cfc50b6bee68006a2",
      include: ["/src/"],
    }
  - {
      repo: obgm/libcoap,
      language: c,
      split: train,
      licence: BSD-2-Clause,
      source: { registry: debian-source, name: libcoap3, version: "4.3.1" },
      digest: "210bbc962f33d74b6b2e4797a8cf01c0",
      include: ["/include/"],
    }
  - {
      repo: confluentinc/librdkafka,
      language: c,
      split: train,
      licence: BSD-2-Clause,
      source: { registry: debian-source, name: librdkafka, version: "2.0.2" },
      digest: "59225e67f6456f43b539443c475269c5",
      include: ["/src/"],
      exclude: ["lz4*", "xxhash*", "rdxxhash*", "cJSON*", "snappy*", "tinycthread*", "regexp*"],
    }
  - {
      repo: libsdl-org/SDL,
      language: c,
      split: train,
      licence: Zlib,
      source: { registry: debian-source, name: libsdl2, version: "2.26.5+dfsg" },
      digest: "3442c41c27cdf3288b7a8dbcef09a912",
      include: ["/include/"],
    }
  - {
      repo: gitlab.freedesktop.org/wayland/wayland,
      language: c,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: wayland, version: "1.21.0" },
      digest: "6c8c59a789ffe0f5982f92bc1e10350f",
    }
  - {
      repo: open-mpi/hwloc,
      language: c,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: debian-source, name: hwloc, version: "2.9.0" },
      digest: "cab35e8040301fecc79d73f2c6be1f33",
      include: ["/include/"],
    }
  - {
      repo: NLnetLabs/ldns,
      language: c,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: debian-source, name: ldns, version: "1.8.3" },
      digest: "e625efa09e868043d42cc4e381c50f4f",
      include: ["/ldns/"],
    }
  - {
      repo: Mbed-TLS/mbedtls,
      language: c,
      split: validation,
      licence: Apache-2.0,
      source: { registry: debian-source, name: mbedtls, version: "2.28.3" },
      digest: "ce3f3480beab274cbe41f8b10a2ca981",
      include: ["/include/", "/library/"],
    }
  - {
      repo: yaml/libyaml,
      language: c,
      split: validation,
      licence: MIT,
      source: { registry: debian-source, name: libyaml, version: "0.2.5" },
      digest: "b2fc651cf76fa29d1e342d50265c964f",
    }
  - {
      repo: glfw/glfw,
      language: c,
      split: test,
      licence: Zlib,
      source: { registry: debian-source, name: glfw3, version: "3.3.8" },
      digest: "c2168fe51beb8a8fa95ee47647c097ce",
      include: ["/include/", "/src/"],
    }

  - {
      repo: SFML/SFML,
      language: cpp,
      split: train,
      licence: Zlib,
      source: { registry: debian-source, name: libsfml, version: "2.5.1+dfsg" },
      digest: "20ec454d39d192eb92ef5f0132a1bca1",
      include: ["/include/"],
    }
  - {
      repo: randombit/botan,
      language: cpp,
      split: train,
      licence: BSD-2-Clause,
      source: { registry: debian-source, name: botan, version: "2.19.3+dfsg" },
      digest: "1f2a4d4267950fc1e2e2c97b8cdb7598",
      include: ["/src/lib/**/*.h"],
    }
  - {
      repo: erincatto/box2d,
      language: cpp,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: box2d, version: "2.4.1" },
      digest: "203d06da87e734b12e697bbe1940bd11",
      include: ["/include/"],
    }
  - {
      repo: jtv/libpqxx,
      language: cpp,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: debian-source, name: libpqxx, version: "6.4.5" },
      digest: "27b12ba11b7c0a2bd5e827891c32e286",
      include: ["/include/"],
    }
  - {
      repo: osmcode/libosmium,
      language: cpp,
      split: train,
      licence: BSL-1.0,
      source: { registry: debian, name: libosmium2-dev, version: "2.19.0" },
      digest: "ae10848bef6146a25b0200602ffdd4c9",
    }
  - {
      repo: CLIUtils/CLI11,
      language: cpp,
      split: validation,
      licence: BSD-3-Clause,
      source: { registry: debian-source, name: cli11, version: "2.1.2+ds" },
      digest: "02822a0c41d57ead3c5bc117cc6de20f",
      include: ["/include/"],
    }
  - {
      repo: leethomason/tinyxml2,
      language: cpp,
      split: validation,
      licence: Zlib,
      source: { registry: debian-source, name: tinyxml2, version: "9.0.0+dfsg" },
      digest: "f5fa5b19b70c9c3280826a6198ad1393",
      include: ["/tinyxml2.h"],
    }
  - {
      repo: apache/logging-log4cxx,
      language: cpp,
      split: test,
      licence: Apache-2.0,
      source: { registry: debian, name: liblog4cxx-dev, version: "1.0.0" },
      digest: "e1c6bef6710c4c65de324c248f9debed",
    }

  - {
      repo: nunit/nunit,
      language: csharp,
      split: train,
      licence: Zlib,
      source: { registry: debian-source, name: nunit, version: "2.6.4+dfsg" },
      digest: "d3a15a7cc48725a62a2f85086bd3d9ea",
    }
  - {
      repo: "0xd4d/dnlib",
      language: csharp,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: dnlib, version: "2.1" },
      digest: "dfa1a1d34cf7ee4d430b3f42262c7bac",
    }
  - {
      repo: opentk/opentk,
      language: csharp,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: opentk, version: "1.1.4c+dfsg" },
      digest: "ed12a9378fa2ef00254f88102037db2c",
      exclude: ["**/Graphics/ES*/", "**/Graphics/OpenGL*/"],
    }
  - {
      repo: JamesNK/Newtonsoft.Json,
      language: csharp,
      split: validation,
      licence: MIT,
      source: { registry: debian-source, name: newtonsoft-json, version: "6.0.8+dfsg" },
      digest: "65eb514ed4f851667f3ca604bdd18379",
      exclude: [LinqBridge.cs],
    }
  - {
      repo: Z3Prover/z3,
      language: csharp,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: z3, version: "4.8.12" },
      digest: "b033954e89acdaccbe11b1a5a2df86eb",
      include: ["/src/api/dotnet/"],
    }
  - {
      repo: protocolbuffers/protobuf,
      language: csharp,
      split: test,
      licence: BSD-3-Clause,
      source: { registry: debian-source, name: protobuf, version: "3.21.12" },
      digest: "f341ec947e84038696c42356da063f3d",
      include: ["/csharp/src/Google.Protobuf/"],
    }
  - {
      repo: godotengine/godot,
      language: csharp,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: godot, version: "3.2.3-stable" },
      digest: "64ae30f35106a650b24b5e96df54712c",
      include: ["/modules/mono/glue/"],
    }
  - {
      repo: neuecc/UniRx,
      language: csharp,
      split: train,
      licence: MIT,
      source: { registry: npm, name: com.neuecc.unirx, version: "7.1.0" },
      digest: "a59e2d5921b638833caeb0760d487c90",
    }

  - {
      repo: symfony/symfony,
      language: php,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: symfony, version: "5.4.53+dfsg" },
      digest: "7089a908946427177257634798dd10f3",
      include: ["/src/Symfony/Component/"],
      exclude: [Resources/],
    }
  - {
      repo: laravel/framework,
      language: php,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: php-laravel-framework, version: "8.83.26+dfsg" },
      digest: "11ee8dca6c1f9a9a6c378e5158812e8e",
    }
  - {
      repo: doctrine/dbal,
      language: php,
      split: train,
      licence: MIT,
      source: { registry: debian, name: php-doctrine-dbal, version: "3.6.1+dfsg" },
      digest: "7399a330e2e6abbaa9440c3d8232a62b",
    }
  - {
      repo: doctrine/orm,
      language: php,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: doctrine, version: "2.14.1+dfsg" },
      digest: "bb02df2e3c6bcfc45a6a28a03b76ec49",
    }
  - {
      repo: nikic/PHP-Parser,
      language: php,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: debian-source, name: php-parser, version: "4.15.4" },
      digest: "58038eb24a24564146c3464b023aa720",
    }
  - {
      repo: sebastianbergmann/phpunit,
      language: php,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: debian-source, name: phpunit, version: "9.6.7" },
      digest: "2b5ee6ac884469fc0bffcce8dfbeac39",
    }
  - {
      repo: squizlabs/PHP_CodeSniffer,
      language: php,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: debian-source, name: php-codesniffer, version: "3.7.1" },
      digest: "e62bc8ad1c09f8052084be94665dd7ae",
    }
  - {
      repo: phpseclib/phpseclib,
      language: php,
      split: train,
      licence: MIT,
      source: { registry: debian, name: php-phpseclib3, version: "3.0.19" },
      digest: "7b64f318a0efe55815cee21b6c1401ce",
    }
  - {
      repo: ramsey/uuid,
      language: php,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: php-ramsey-uuid, version: "4.6.0" },
      digest: "bb72947752817b0245377a24e2280511",
    }
  - {
      repo: Seldaek/monolog,
      language: php,
      split: validation,
      licence: MIT,
      source: { registry: debian-source, name: php-monolog, version: "2.9.1" },
      digest: "5cceba8a9c14fd086b1a5b6bb32e20c0",
    }
  - {
      repo: guzzle/psr7,
      language: php,
      split: test,
      licence: MIT,
      source: { registry: debian-source, name: php-guzzlehttp-psr7, version: "2.4.5" },
      digest: "21f0b2dac4051450d3f1ccb89d010d4e",
    }
  - {
      repo: brick/math,
      language: php,
      split: test,
      licence: MIT,
      source: { registry: debian, name: php-brick-math, version: "0.10.0" },
      digest: "6bb57c5b8699a26855954235ed424f49",
    }

  - {
      repo: rails/rails,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: rails, version: "6.1.7.10+dfsg" },
      digest: "86b84390208135ff38be43a099ef8d11",
    }
  - {
      repo: ruby-concurrency/concurrent-ruby,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian, name: ruby-concurrent, version: "1.1.6+dfsg" },
      digest: "be1eeb3a23a2531e0fa860c2b8655b44",
    }
  - {
      repo: rubocop/rubocop,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: rubocop, version: "1.39.0+dfsg" },
      digest: "e67582c87115229e62cc40ba2b324706",
      include: ["/lib/"],
    }
  - {
      repo: rack/rack,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian, name: ruby-rack, version: "2.2.22" },
      digest: "a4285313822056a3baa3ffe36a1b9c26",
    }
  - {
      repo: mongodb/mongo-ruby-driver,
      language: ruby,
      split: train,
      licence: Apache-2.0,
      source: { registry: debian, name: ruby-mongo, version: "2.5.1" },
      digest: "11c865f02173dcecfaec3110d2c79282",
    }
  - {
      repo: sparklemotion/nokogiri,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian-source, name: ruby-nokogiri, version: "1.13.10+dfsg" },
      digest: "83d12f3b38b30b18b8fccbe6c0470075",
      include: ["/lib/"],
    }
  - {
      repo: octokit/octokit.rb,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian, name: ruby-octokit, version: "4.20.0" },
      digest: "298f297e914a69278d228613427c5f94",
    }
  - {
      repo: sass/ruby-sass,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian, name: ruby-sass, version: "3.7.4" },
      digest: "bf5e9f2693277b0c8c0e2e557c85327b",
    }
  - {
      repo: asciidoctor/asciidoctor,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian, name: ruby-asciidoctor, version: "2.0.18" },
      digest: "f23e992b0992df77b36c2c7eb1e6d78a",
    }
  - {
      repo: puppetlabs/puppet,
      language: ruby,
      split: train,
      licence: Apache-2.0,
      source: { registry: debian, name: puppet-agent, version: "7.23.0" },
      digest: "fe68a3dfa7bfcb2454cf6eae59a3f5c0",
    }
  - {
      repo: hashicorp/vagrant,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian, name: vagrant, version: "2.3.4+dfsg" },
      digest: "b07e03e235a497c821744ae6f7a46f8b",
    }
  - {
      repo: hamstergem/hamster,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian, name: ruby-hamster, version: "3.0.0" },
      digest: "3a61c62fe06f77c8cdd425000b38db46",
    }
  - {
      repo: wvanbergen/chunky_png,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian, name: ruby-chunky-png, version: "1.3.15" },
      digest: "26000771ad3e53d972f60b000b87af62",
    }
  - {
      repo: rubocop/rubocop-ast,
      language: ruby,
      split: train,
      licence: MIT,
      source: { registry: debian, name: ruby-rubocop-ast, version: "1.24.0" },
      digest: "32b824f44bb8e2d68674f8a8a80d9bfc",
    }
  - {
      repo: jeremyevans/sequel,
      language: ruby,
      split: validation,
      licence: MIT,
      source: { registry: debian-source, name: ruby-sequel, version: "5.63.0" },
      digest: "1f665e75486e039c3d8fc40949c3fe67",
      include: ["/lib/"],
    }
  - {
      repo: lsegal/yard,
      language: ruby,
      split: validation,
      licence: MIT,
      source: { registry: debian, name: yard, version: "0.9.28" },
      digest: "c5ad3f79ce0e959e091dc10900b92ecb",
    }
  - {
      repo: RubyMoney/money,
      language: ruby,
      split: test,
      licence: MIT,
      source: { registry: debian, name: ruby-money, version: "6.16.0" },
      digest: "05d918af090531dd1420ef3dabe8f70b",
    }
  - {
      repo: tzinfo/tzinfo,
      language: ruby,
      split: test,
      licence: MIT,
      source: { registry: debian, name: ruby-tzinfo, version: "2.0.5" },
      digest: "90c41fb6390cff4750cdbbae58b80dd0",
    }

  - {
      repo: JetBrains/kotlin,
      language: kotlin,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: org.jetbrains.kotlin:kotlin-stdlib, version: "2.4.21" },
      digest: "91751269d7a465902cf244d1ea09f974",
    }
  - {
      repo: Kotlin/kotlinx.coroutines,
      language: kotlin,
      split: train,
      licence: Apache-2.0,
      licenceFrom: POM,
      source: { registry: maven, name: org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm, version: "1.11.0" },
      digest: "36e6f4ecded14af8269cdf2c7e21f110",
    }
  - {
      repo: Kotlin/kotlinx.serialization,
      language: kotlin,
      split: validation,
      licence: Apache-2.0,
      source: { registry: maven, name: org.jetbrains.kotlinx:kotlinx-serialization-core-jvm, version: "1.13.0" },
      digest: "8e1c4fed4823b1fcf08eae5332287a97",
    }
  - {
      repo: Kotlin/kotlinx-datetime,
      language: kotlin,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: org.jetbrains.kotlinx:kotlinx-datetime-jvm, version: "0.8.0" },
      digest: "afbd5442632524f99f71250c9ee26fe1",
    }
  - {
      repo: Kotlin/kotlinx-io,
      language: kotlin,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: org.jetbrains.kotlinx:kotlinx-io-core-jvm, version: "0.9.3" },
      digest: "6c014fca7cc007fda8fae238b063401f",
    }
  - {
      repo: ktorio/ktor,
      language: kotlin,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: io.ktor:ktor-server-core-jvm, version: "3.6.1" },
      digest: "594aa6d29f0e4ed29574f1c9b75acebf",
    }
  - {
      repo: JetBrains/Exposed,
      language: kotlin,
      split: train,
      licence: Apache-2.0,
      licenceFrom: POM,
      source: { registry: maven, name: org.jetbrains.exposed:exposed-core, version: "1.6.1" },
      digest: "c21d4d95db6fd8ea52e1cf53a27661ff",
    }
  - {
      repo: square/okhttp,
      language: kotlin,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: com.squareup.okhttp3:okhttp-jvm, version: "5.5.1" },
      digest: "e349f4415e1f0fa0313393e9345095bb",
    }
  - {
      repo: square/okio,
      language: kotlin,
      split: train,
      licence: Apache-2.0,
      source: { registry: maven, name: com.squareup.okio:okio-jvm, version: "3.18.2" },
      digest: "718a5e38616d2b1a244d33047c1b3e20",
    }
  - {
      repo: kotest/kotest,
      language: kotlin,
      split: train,
      licence: Apache-2.0,
      licenceFrom: POM,
      source: { registry: maven, name: io.kotest:kotest-property-jvm, version: "6.2.4" },
      digest: "ab3aa079cdc5576f569ee5fa3deca6f7",
    }
  - {
      repo: arrow-kt/arrow,
      language: kotlin,
      split: train,
      licence: Apache-2.0,
      licenceFrom: POM,
      source: { registry: maven, name: io.arrow-kt:arrow-core-jvm, version: "2.2.3" },
      digest: "4f606470f8c59ae63f59fa41d5c116b0",
    }
  - {
      repo: ajalt/clikt,
      language: kotlin,
      split: validation,
      licence: Apache-2.0,
      licenceFrom: POM,
      source: { registry: maven, name: com.github.ajalt.clikt:clikt-jvm, version: "3.5.4" },
      digest: "d9634837b08f879346fb63e4d27de35d",
    }
  - {
      repo: InsertKoinIO/koin,
      language: kotlin,
      split: test,
      licence: Apache-2.0,
      source: { registry: maven, name: io.insert-koin:koin-core-jvm, version: "4.2.2" },
      digest: "5a78cccb7b45f7c07e4fe2be82981b74",
    }
  - {
      repo: square/kotlinpoet,
      language: kotlin,
      split: test,
      licence: Apache-2.0,
      source: { registry: maven, name: com.squareup:kotlinpoet-jvm, version: "2.4.0" },
      digest: "d4125c97197a03f93ad742d43bda7141",
    }

  - {
      repo: Vectorized/solady,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: solady, version: "0.1.26" },
      digest: "8240e5b41428e2415e46733b31cb9fb2",
    }
  - {
      repo: solidstate-network/solidstate-solidity,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@solidstate/contracts", version: "0.0.59" },
      digest: "92818cbdc97053bf97b1c5b6205b482f",
    }
  - {
      repo: PaulRBerg/prb-math,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@prb/math", version: "4.2.0" },
      digest: "9be1ef993cc3b8bf6eef8f19b6e3680f",
    }
  - {
      repo: chiru-labs/ERC721A,
      language: solidity,
      split: train,
      licence: ISC,
      source: { registry: npm, name: erc721a, version: "4.3.0" },
      digest: "fc0129bbb89b6030ca9a3e560097fce3",
    }
  - {
      repo: ethereum-optimism/optimism,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@eth-optimism/contracts-bedrock", version: "0.17.3" },
      digest: "cc8355678c35441d7f232dc9ac4fc6c9",
    }
  - {
      repo: thirdweb-dev/contracts,
      language: solidity,
      split: train,
      licence: Apache-2.0,
      source: { registry: npm, name: "@thirdweb-dev/contracts", version: "3.15.0" },
      digest: "c18d3a18397db18875c2e493a8b77d5a",
      exclude: [external-deps/],
    }
  - {
      repo: hyperlane-xyz/hyperlane-monorepo,
      language: solidity,
      split: train,
      licence: Apache-2.0,
      source: { registry: npm, name: "@hyperlane-xyz/core", version: "12.1.0" },
      digest: "f040f6348bbfed77e8f55bbdcd20e2a0",
      include: ["/contracts/"],
    }
  - {
      repo: axelarnetwork/axelar-gmp-sdk-solidity,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@axelar-network/axelar-gmp-sdk-solidity", version: "6.2.0" },
      digest: "f1dd4e8d0c527954b294700b636b7000",
      include: ["/contracts/"],
    }
  - {
      repo: lukso-network/lsp-smart-contracts,
      language: solidity,
      split: train,
      licence: Apache-2.0,
      source: { registry: npm, name: "@lukso/lsp-smart-contracts", version: "0.17.4" },
      digest: "e97afdabeade1826b1633b4ed28f9529",
    }
  - {
      repo: VenusProtocol/isolated-pools,
      language: solidity,
      split: train,
      licence: ISC,
      source: { registry: npm, name: "@venusprotocol/isolated-pools", version: "4.4.0" },
      digest: "e5520ff39238ab66905fc0d7790c68d2",
    }
  - {
      repo: VenusProtocol/venus-protocol,
      language: solidity,
      split: train,
      licence: BSD-3-Clause,
      source: { registry: npm, name: "@venusprotocol/venus-protocol", version: "10.3.0" },
      digest: "d808820a67d34c99140f95dbbbfb1166",
    }
  - {
      repo: "0xProject/protocol",
      language: solidity,
      split: train,
      licence: Apache-2.0,
      source: { registry: npm, name: "@0x/contracts-zero-ex", version: "0.38.6" },
      digest: "b9c86e1ca548d3a65d83e2cdca04331c",
    }
  - {
      repo: matter-labs/zksync-contracts,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@matterlabs/zksync-contracts", version: "29.0.0" },
      digest: "c398d9ad346beb9f7a668d15fec74552",
    }
  - {
      repo: latticexyz/mud,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@latticexyz/world", version: "2.2.23" },
      digest: "7e6c5bce3720c00eb20c35291aa10f49",
      exclude: [codegen/],
    }
  - {
      repo: SetProtocol/set-protocol-v2,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@setprotocol/set-protocol-v2", version: "0.1.16" },
      digest: "c2f991d63fc2920c3543450552eadc13",
    }
  - {
      repo: jbx-protocol/juice-contracts-v2,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@jbx-protocol/contracts-v2", version: "8.0.4" },
      digest: "1a6653e63b6fd1ac895296bfda10931b",
    }
  - {
      repo: ProjectOpenSea/seaport-core,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: seaport-core, version: "1.6.6" },
      digest: "80ac30e2b353aac7fb6f973717ab1de6",
    }
  - {
      repo: ourzora/zora-protocol,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@zoralabs/zora-1155-contracts", version: "2.13.2" },
      digest: "fcb3a3f91f403242148bda9d3a92b58c",
    }
  - {
      repo: Uniswap/v4-periphery,
      language: solidity,
      split: train,
      licence: MIT,
      source: { registry: npm, name: "@uniswap/v4-periphery", version: "1.0.3" },
      digest: "12d100b12f2c28d6ec6c9c4df5d22a5c",
      include: ["/src/"],
    }
  - {
      repo: OpenZeppelin/openzeppelin-contracts,
      language: solidity,
      split: validation,
      licence: MIT,
      source: { registry: npm, name: "@openzeppelin/contracts", version: "5.4.0" },
      digest: "c92ba0f3eb2c103e8812f74a3fded635",
    }
  - {
      repo: ethereum-attestation-service/eas-contracts,
      language: solidity,
      split: validation,
      licence: MIT,
      source: { registry: npm, name: "@ethereum-attestation-service/eas-contracts", version: "1.9.0" },
      digest: "ac7d221f77a76ff4e9ac0fe6a9977a1d",
    }
  - {
      repo: safe-global/safe-contracts,
      language: solidity,
      split: test,
      licence: LGPL,
      source: { registry: npm, name: "@safe-global/safe-contracts", version: "1.4.1" },
      digest: "60d8cbe35b7d9d54d60592ed9f87b197",
    }
  - {
      repo: aave/aave-v3-core,
      language: solidity,
      split: test,
      licence: BUSL-1.1,
      source: { registry: npm, name: "@aave/core-v3", version: "1.19.3" },
      digest: "2b5a31ef843931554917537c806ccede",
      exclude: [dependencies/],
    }
  - {
      repo: LayerZero-Labs/devtools,
      language: solidity,
      split: test,
      licence: MIT,
      source: { registry: npm, name: "@layerzerolabs/oft-evm", version: "4.0.1" },
      digest: "7d3a09e4879125437cadcfac8fa20960",
    }

  - {
      repo: stac-utils/pgstac,
      language: sql,
      split: train,
      licence: MIT,
      source: { registry: pypi, name: pypgstac, version: "0.10.0" },
      digest: "f9c04ebb9db5ff5b051f50225ec4a958",
      include: [pgstac.0.10.0.sql],
    }
  - {
      repo: pgpartman/pg_partman,
      language: sql,
      split: train,
      licence: PostgreSQL,
      source: { registry: debian, name: postgresql-15-partman, version: "4.7.2" },
      digest: "690557b84e61ff3710ca4a6557b05007",
      include: [pg_partman--4.7.2.sql],
    }
  - {
      repo: ssinger/slony1-engine,
      language: sql,
      split: train,
      licence: PostgreSQL,
      source: { registry: debian, name: slony1-2-bin, version: "2.2.11" },
      digest: "7103b7b103952d00347b3067ccd47bf3",
      include: [slony1_base.2.2.11.sql, slony1_funcs.2.2.11.sql],
    }
  - {
      repo: theory/pgtap,
      language: sql,
      split: validation,
      licence: PostgreSQL,
      source: { registry: debian, name: postgresql-15-pgtap, version: "1.2.0" },
      digest: "9ddde1b1b954ece87ab4ed3097e7cd64",
      include: [pgtap.sql],
    }
  - {
      repo: orafce/orafce,
      language: sql,
      split: train,
      licence: PostgreSQL,
      source: { registry: debian, name: postgresql-15-orafce, version: "4.1.1" },
      digest: "13b8991391bf5e9a7acdc72795fdd75e",
      include: [orafce--4.1.sql],
    }
  - {
      repo: ledgersmb/LedgerSMB,
      language: sql,
      split: validation,
      licence: GPL,
      source: { registry: debian-source, name: ledgersmb, version: "1.6.33+ds" },
      digest: "feaa62ba98374cc2ead09f318480c649",
      include: ["/sql/modules/", "/sql/Pg-database.sql"],
    }
  - {
      repo: GMOD/Chado,
      language: sql,
      split: test,
      licence: Artistic,
      source: { registry: debian-source, name: libchado-perl, version: "1.31" },
      digest: "3062ecbe1b11c45af482ec5d0730badc",
      include: ["/modules/default_schema.sql"],
    }

originals:
  - {
      repo: OpenZeppelin/openzeppelin-contracts,
      language: solidity,
      licence: MIT,
      source: { registry: npm, name: "@openzeppelin/contracts", version: "5.4.0" },
      digest: "c92ba0f3eb2c103e8812f74a3fded635",
    }
  - {
      repo: OpenZeppelin/openzeppelin-contracts,
      language: solidity,
      licence: MIT,
      source: { registry: npm, name: "@openzeppelin/contracts", version: "4.9.6" },
      digest: "41eab85fe6da4c986590636f5ad217b6",
    }
  - {
      repo: OpenZeppelin/openzeppelin-contracts,
      language: solidity,
      licence: MIT,
      source: { registry: npm, name: "@openzeppelin/contracts", version: "3.4.2" },
      digest: "4085f3d243d2268c68e03e523232e77b",
    }

dataSets:
  - {
      name: wikisql,
      file: wikisql/train.jsonl.gz,
      split: train,
      register: question,
      licence: BSD-3-Clause,
      sample: 4000,
    }
  - {
      name: wikisql-dev,
      file: wikisql/dev.jsonl.gz,
      split: validation,
      register: question,
      licence: BSD-3-Clause,
      sample: 500,
    }
  # Share-alike or unstated terms: taken only with --restricted.
  - { name: spider, file: spider/train.jsonl.gz, split: train, register: question, licence: CC-BY-SA-4.0, sample: 2000 }
  - {
      name: smartdoc,
      file: smartdoc/train.jsonl.gz,
      split: train,
      register: statement,
      licence: unstated,
      sample: 7000,
    }
