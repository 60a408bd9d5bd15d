# The discriminator is fitted on these. None is in bench/fresh's list.
- { repo: pallets/click, commit: "2c8cd3ac958a7eb316d67f2d316c27086c4c0369", language: python }
- { repo: encode/httpx, commit: "ae1b9f66238f75ced3ced5e4485408435de10768", language: python }
- { repo: Textualize/rich, commit: "42899d8a0a96b121a514516f4be9db44ff7aeaf3", language: python }
- { repo: procrastinate-org/procrastinate, commit: "f099a753730d5492bdebdc1c1f2796ffa5cf5671", language: python }
- { repo: openai/openai-agents-python, commit: "7f7a44f8dc0650296bd5ab6c745c9bcbaa6ac3b7", language: python }
- { repo: kysely-org/kysely, commit: "478ec67b2de2568f5590a015d3e120644e81bd87", language: typescript }
- { repo: TanStack/db, commit: "32ca264be8b8f459d77b17e52f27c5a65e039e5f", language: typescript }
- { repo: apollographql/apollo-client, commit: "54084bc22e92651cf153d03d0370b8dff3d1163f", language: typescript }
- { repo: yjs/yjs, commit: "59cb5235525df2ba95d2defb3fb602cfedba2994", language: javascript }
- { repo: tj/commander.js, commit: "ba6d13ddb4243e5913367734f8c159089ffe7834", language: javascript }
- { repo: riverqueue/river, commit: "fdf6cdf12567a5b70c003f5ff850273f09e7efcf", language: go }
- { repo: mark3labs/mcp-go, commit: "56af04b2a9aedefa7756d9eef77065e4275a7ae6", language: go }
- { repo: nats-io/nats.go, commit: "850f889cf3d63bfd1a549ab9af59f0145146fb41", language: go }
- { repo: smoltcp-rs/smoltcp, commit: "5393f8853a9e0bee86fb9d66f1b864fb2dcbc71d", language: rust }
- { repo: apache/arrow-rs-object-store, commit: "978fb48b9ea6ebe3f8f4833f656e793cde79ab15", language: rust }
- { repo: slatedb/slatedb, commit: "e0161973d8d7ffdede7c44725729838811674e99", language: rust }
- { repo: jhy/jsoup, commit: "46b620860af930eedc193a705eaf7cea5aec89a6", language: java }
- { repo: jobrunr/jobrunr, commit: "073e6ed3514a53d9393c3ab81fe3e909ab2029e2", language: java }
- { repo: modelcontextprotocol/java-sdk, commit: "305e4cbd03a5f938933bb7c475fcd6c4659730ff", language: java }
- { repo: square/okio, commit: "4164f2976ac7174f3d35d52150e8ffbdbe0acbec", language: kotlin }
- { repo: App-vNext/Polly, commit: "173d6d1d2e28a4697f1ac1d22da68f77ff19a0c9", language: csharp }
- { repo: libevent/libevent, commit: "0c3e47ad5f654714e39bae3f8689a3446599b614", language: c }
- { repo: SFML/SFML, commit: "bc85ba177da9e4687e5e99d51020243366929cc4", language: cpp }
- { repo: slimphp/Slim, commit: "038fd5713d5a41636fdff0e8dcceedecdd17fc17", language: php }
- { repo: rack/rack, commit: "8bf4eb078498edc9105fb04add80d89c5340e60b", language: ruby }
- { repo: Uniswap/v4-periphery, commit: "dce236d4e2057422d0791d9a973a58765eb46f65", language: solidity }
- {
    repo: ethereum-attestation-service/eas-contracts,
    commit: "aa47c22642d13d814993aa8c8a25a8ba59d795f7",
    language: solidity,
  }
- { repo: aave/aave-v3-core, commit: "782f51917056a53a2c228701058a6c3fb233684a", language: solidity }
- { repo: fivetran/dbt_zendesk, commit: "d4a8aa378862c51f0c6136eb16f87bef8c34e908", language: sql }
- { repo: mattermost/mattermost-data-warehouse, commit: "61af2424d790a8f83267f2b9ee12589fd32bcfa9", language: sql }
- { repo: pgmq/pgmq, commit: "c8575e31880ac0817b2c81d671e683bb1b54d882", language: sql }
- { repo: graphile/starter, commit: "5f377879c06cf26b36946d23a31d885abc82dfc6", language: sql }
- { repo: timescale/promscale_extension, commit: "a60372f5961002a248c0d00e21ab2f5be0d50bd3", language: sql }
