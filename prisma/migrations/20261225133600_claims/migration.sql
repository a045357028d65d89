-- CreateTable
CREATE TABLE "claims" (
    "name" TEXT NOT NULL,
    "holder" BIGINT NOT NULL,

    CONSTRAINT "claims_pkey" PRIMARY KEY ("name")
);
